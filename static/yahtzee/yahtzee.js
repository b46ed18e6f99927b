// Entering dice by pressing their faces. The fifth die sends the form.

document.addEventListener("click", ({ target }) => {
  const button = target.closest("[data-face]");
  if (!button) return;
  const field = button.form.elements.dice;
  const faces = field.value.replace(/[^1-6]/g, "");
  const { face } = button.dataset;
  field.value = face ? (faces.length < 5 ? faces : "") + face : faces.slice(0, -1);
  if (field.value.length === 5) button.form.requestSubmit(button.form.elements.show);
});

document.addEventListener("click", ({ target }) => target.matches("[data-print]") && print());

// A new club is told the founder's time zone, so that a late game belongs to the right date.
document.addEventListener("htmx:load", () => {
  for (const field of document.querySelectorAll("[data-time-difference]")) field.value = new Date().getTimezoneOffset();
});

// A data-add-line button puts its name in the form's list of names, or takes it out again.
{
  const linesOf = (button) => button.form.elements.names.value.split("\n").map((line) => line.trim()).filter(Boolean);

  function markListed() {
    for (const button of document.querySelectorAll("[data-add-line]")) {
      button.setAttribute("aria-pressed", linesOf(button).includes(button.dataset.addLine));
    }
  }
  for (const type of ["htmx:load", "input"]) document.addEventListener(type, markListed);

  document.addEventListener("click", ({ target }) => {
    const name = target.dataset?.addLine;
    if (!name) return;
    const lines = linesOf(target);
    target.form.elements.names.value = (lines.includes(name) ? lines.filter((line) => line !== name) : [...lines, name]).join("\n");
    markListed();
  });
}

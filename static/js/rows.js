// Adds and removes the rows of players, or of levels, in a form. Without script, a form shows spare rows instead.
{
  function renumber(list) {
    [...list.children].forEach((row, seat) => {
      for (const control of row.querySelectorAll("input, select, button")) {
        for (const name of ["aria-label", "placeholder"]) {
          const text = control.getAttribute(name);
          if (text) control.setAttribute(name, text.replace(/(player |level )\d+/i, `$1${seat + 1}`));
        }
        if (control.matches("[data-seat]")) control.value = seat;
      }
    });
    list.dispatchEvent(new Event("rows", { bubbles: true }));
  }

  function addRow(list) {
    const row = list.appendChild(list.lastElementChild.cloneNode(true));
    for (const field of row.querySelectorAll("input")) {
      field.value = "";
      field.checked = false;
      for (const name of ["aria-invalid", "aria-describedby"]) field.removeAttribute(name);
    }
    for (const choice of row.querySelectorAll("select")) choice.selectedIndex = 0;
    return row;
  }

  const nameFields = (form) => [...form.querySelectorAll('[data-most] input[name="name"]')];

  // A remembered name goes in the first blank row, or else in a new one.
  function addName(button) {
    const list = button.form.querySelector("[data-most]");
    const blank = nameFields(button.form).find((field) => !field.value.trim());
    if (!blank && list.children.length >= Number(list.dataset.most)) return;
    (blank ?? addRow(list).querySelector("input")).value = button.dataset.addName;
    renumber(list);
  }

  function offerUnusedNames() {
    for (const button of document.querySelectorAll("[data-add-name]")) {
      const name = button.dataset.addName.toLowerCase();
      button.disabled = nameFields(button.form).some((field) => field.value.trim().toLowerCase() === name);
    }
  }
  for (const type of ["htmx:load", "input", "rows"]) document.addEventListener(type, offerUnusedNames);

  document.addEventListener("click", ({ target, isTrusted }) => {
    if (target.dataset?.addName) {
      addName(target);
    } else if (target.dataset?.addRow) {
      const list = document.getElementById(target.dataset.addRow);
      if (list.children.length >= Number(list.dataset.most)) return;
      const row = addRow(list);
      renumber(list);
      if (isTrusted) row.querySelector("input").focus();
    } else if (target.matches?.("[data-remove-row]")) {
      const list = target.closest("[data-most]");
      if (list.children.length === 1) addRow(list);
      target.closest("li").remove();
      renumber(list);
      document.querySelector(`[data-add-row="${list.id}"]`).focus();
    }
  });

  document.addEventListener("htmx:load", () => document.querySelectorAll("[data-spare]").forEach((spare) => spare.remove()));
}

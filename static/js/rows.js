// Adds and removes the rows of players in a form. Without script, a form shows a spare row instead.

document.addEventListener("click", ({ target }) => {
  if (target.dataset?.addRow) {
    const list = document.getElementById(target.dataset.addRow);
    if (list.children.length >= Number(list.dataset.most)) return;
    const row = list.querySelector(":scope > :last-child").cloneNode(true);
    for (const field of row.querySelectorAll("input")) {
      field.value = "";
      field.removeAttribute("aria-invalid");
    }
    for (const choice of row.querySelectorAll("select")) choice.selectedIndex = 0;
    list.append(row);
    row.querySelector("input").focus();
  } else if (target.matches?.("[data-remove-row]") && target.closest("ul").children.length > 1) {
    const list = target.closest("ul");
    target.closest("li").remove();
    document.querySelector(`[data-add-row="${list.id}"]`).focus();
  }
});

// The spare row is not needed when rows can be added.
document.addEventListener("htmx:load", () => document.querySelectorAll("[data-spare]").forEach((row) => row.remove()));

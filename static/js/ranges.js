// The range editor. A row's text is the only state: the server reads it, and the grid shows what it read.
{
  const byId = (id) => document.getElementById(id);
  const rows = () => [...document.querySelectorAll("[data-range]")];
  const cells = () => [...document.querySelectorAll("[data-hand]")];
  const asked = new WeakMap();
  let editing;
  let stroke;

  function fill(cell, weight) {
    cell.style.setProperty("--weight", weight);
    cell.ariaPressed = weight === 0 ? "false" : weight === 1 ? "true" : "mixed";
    cell.title = weight ? `${Math.round(weight * 100)}%` : "";
    cell.dataset.weight = weight;
  }

  async function read(field, { rewrite = false } = {}) {
    const text = field.value;
    asked.set(field, text);
    const response = await fetch(`${byId("ranges").dataset.reader}?${new URLSearchParams({ text })}`).catch(() => null);
    if (!response?.ok) return;
    const range = await response.json();
    if (asked.get(field) !== text || field.value !== text || !field.isConnected || stroke) return;

    field.nextElementSibling.value = range.problem ? "?" : `${range.combos.toLocaleString("en")} combo${range.combos === 1 ? "" : "s"}`;
    if (rewrite && !range.problem) field.value = range.text;
    if (rewrite) field.dispatchEvent(new Event("rows", { bubbles: true }));
    if (field !== editing) return;
    byId("range-problem").textContent = range.problem ?? "";
    if (range.problem) return;
    cells().forEach((cell, at) => fill(cell, range.grid[at]));
    if (document.activeElement !== byId("share")) byId("share").value = range.combos / 13.26;
    byId("share-shown").value = `${(range.combos / 13.26).toFixed(1)}%`;
  }

  function edit(field) {
    editing = field;
    for (const row of rows()) row.classList.toggle("painting", row === field);
    byId("painting").textContent = field.ariaLabel.toLowerCase();
    byId("kept-seat").value = rows().indexOf(field) + 1;
  }

  function replaceWith(text, options) {
    editing.value = text;
    read(editing, options);
  }

  // A stroke that starts on a cell already painted with this brush erases instead.
  function begin(cell) {
    const brush = byId("brush").value / 100;
    stroke = { weight: Number(cell.dataset.weight) === brush ? 0 : brush, hands: new Set() };
    paint(cell);
  }

  function paint(cell) {
    if (!cell?.dataset.hand) return;
    stroke.hands.add(cell.dataset.hand);
    fill(cell, stroke.weight);
  }

  function end() {
    const terms = [...stroke.hands].map((hand) => `${hand}:${stroke.weight}`);
    stroke = undefined;
    replaceWith([editing.value, ...terms].filter(Boolean).join(","), { rewrite: true });
  }

  document.addEventListener("pointerdown", ({ target, button }) => button === 0 && target.dataset?.hand && begin(target));
  document.addEventListener("pointermove", (event) => stroke && paint(document.elementFromPoint(event.clientX, event.clientY)));
  for (const type of ["pointerup", "pointercancel"]) document.addEventListener(type, () => stroke && end());

  document.addEventListener("click", ({ target, detail }) => {
    if (target.dataset?.hand && detail === 0) {  // By keyboard.
      begin(target);
      end();
    }
    if (target.id === "clear-range") replaceWith("");
    if (target.dataset?.use) {
      replaceWith(target.dataset.use);
      editing.focus();
    }
  });

  for (const type of ["focusin", "input"]) {
    document.addEventListener(type, ({ target }) => {
      if (!target.matches?.("[data-range]")) return;
      edit(target);
      read(target);
    });
  }
  document.addEventListener("input", ({ target }) => {
    if (target.id === "brush") byId("brush-shown").value = `${target.value}%`;
    if (target.id === "share") replaceWith(`${target.value}%`, { rewrite: true });
  });

  document.addEventListener("rows", ({ target }) => target.id === "range-rows" && start());
  document.addEventListener("htmx:load", () => byId("ranges") && start());
  function start() {
    edit(rows().includes(editing) ? editing : rows().at(-1));
    rows().forEach((row) => read(row));
  }
}

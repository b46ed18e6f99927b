// The range editor. A row's text is the only state: the server reads it, and the grid shows what it read.
{
  const byId = (id) => document.getElementById(id);
  const rows = () => [...document.querySelectorAll("[data-range]")];
  const cells = () => [...document.querySelectorAll("[data-hand]")];
  const KNOWN_HAND = /^\s*((10|[2-9tjqka])\s*[cdhs♣♦♥♠]\s*){2}$/i;
  const asked = new WeakMap();
  let editing;
  let stroke;
  let savedWasAt;  // Where the saved ranges were on the screen, when one of their buttons was answered.
  let dragging;  // Whether the last press on the grid began a stroke. If not, its click paints.
  let chosen;  // The row to save, once the person has named one. Until then it is the row being edited.

  function fill(cell, weight) {
    cell.style.setProperty("--weight", weight);
    cell.ariaPressed = weight === 0 ? "false" : weight === 1 ? "true" : "mixed";
    cell.title = weight ? `${Math.round(weight * 100)}%` : "";
    cell.dataset.weight = weight;
  }

  // A row's text, and the cards that its player cannot hold.
  function questionAbout(field) {
    const { board, dead } = byId("ranges").elements;
    const seen = [board, dead, ...rows().filter((row) => row !== field && KNOWN_HAND.test(row.value))];
    return new URLSearchParams([["text", field.value], ...seen.filter(Boolean).map(({ value }) => ["seen", value])]);
  }

  function inWords({ combos, possible }) {
    const all = `${combos.toLocaleString("en")} combo${combos === 1 ? "" : "s"}`;
    return possible < combos ? `${possible.toLocaleString("en")} of ${all}` : all;
  }

  // A card in one field changes what is possible in the others.
  function recount() {
    for (const row of rows()) if (asked.get(row) !== String(questionAbout(row))) read(row);
  }

  async function read(field, { rewrite = false } = {}) {
    const text = field.value;
    const body = questionAbout(field);
    asked.set(field, String(body));
    const response = await fetch(byId("ranges").dataset.reader, { method: "POST", body }).catch(() => null);
    if (!response?.ok) return;
    const range = await response.json();
    if (asked.get(field) !== String(body) || field.value !== text || !field.isConnected || stroke) return;

    field.nextElementSibling.value = range.problem ? "?" : inWords(range);
    if (rewrite && !range.problem) field.value = range.text;
    if (rewrite) field.dispatchEvent(new Event("rows", { bubbles: true }));
    showRowToSave();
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
    byId("painting").textContent = field.dataset.range || field.ariaLabel.toLowerCase();
    if (!("chosen" in byId("kept-seat").dataset)) byId("kept-seat").value = rows().indexOf(field) + 1;
    showRowToSave();
  }

  const rowToSave = () => rows()[byId("kept-seat").value - 1];

  function showRowToSave() {
    const text = rowToSave()?.value.trim();
    byId("kept-text").textContent = text ? `To save: ${text}` : "That player has no range to save.";
  }

  function replaceWith(text, options) {
    editing.value = text;
    read(editing, options);
    recount();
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

  // A finger that lands on the grid may only be scrolling, so it paints by a tap unless asked to drag.
  document.addEventListener("pointerdown", ({ target, button, pointerType }) => {
    if (button !== 0 || !target.dataset?.hand) return;
    dragging = pointerType === "mouse" || byId("finger-paints").checked;
    if (dragging) begin(target);
  });
  document.addEventListener("pointermove", (event) => stroke && paint(document.elementFromPoint(event.clientX, event.clientY)));
  for (const type of ["pointerup", "pointercancel"]) document.addEventListener(type, () => stroke && end());

  document.addEventListener("click", ({ target, detail }) => {
    if (target.dataset?.hand && (detail === 0 || !dragging)) {  // By keyboard, or by a tap.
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
    if (byId("editor") && target.matches("[data-holds]")) recount();
    if (target.id === "brush") byId("brush-shown").value = `${target.value}%`;
    if (target.id === "kept-seat") {
      target.dataset.chosen = "";
      chosen = rowToSave();
      showRowToSave();
    }
    if (target.id === "share") replaceWith(`${target.value}%`, { rewrite: true });
  });

  document.addEventListener("rows", ({ target }) => {
    if (target.id !== "range-rows" || !byId("editor")) return;
    // Removing a row renumbers the rest.
    if (chosen) byId("kept-seat").value = rows().indexOf(chosen) + 1 || "";
    start();
  });

  // The form scrolls to its answer, but what a button of the saved ranges did is told beside that button.
  const isAboutSaved = (request) => request?.triggeringEvent?.submitter?.matches("[data-saves]");
  document.addEventListener("htmx:configRequest", ({ detail }) => {
    if (isAboutSaved(detail)) detail.path = detail.path.replace("#kept", "");
  });
  document.addEventListener("htmx:beforeSwap", ({ detail }) => {
    if (!isAboutSaved(detail.requestConfig)) return;
    detail.swapOverride = "innerHTML show:none";
    savedWasAt = byId("kept")?.getBoundingClientRect().top ?? 0;
  });
  document.addEventListener("htmx:afterSettle", ({ detail }) => {
    if (!isAboutSaved(detail.requestConfig) || !byId("kept")) return;
    // A browser can lose its place while the whole page is replaced.
    scrollBy(0, byId("kept").getBoundingClientRect().top - savedWasAt);
    byId("kept").querySelector(".notice")?.scrollIntoView({ block: "nearest" });
  });

  document.addEventListener("htmx:load", () => {
    if (!byId("editor")) return;
    const { dataset } = byId("kept-seat");
    chosen = "chosen" in dataset ? rowToSave() : undefined;
    if ("sent" in dataset) editing = rowToSave();
    start();
  });
  function start() {
    edit(rows().includes(editing) ? editing : rows().at(-1));
    rows().forEach((row) => read(row));
  }
}

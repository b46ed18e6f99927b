// Comforts for every page. Nothing here is needed to use the site.

async function copy(field) {
  try {
    await navigator.clipboard.writeText(field.value);
  } catch {
    // Browsers offer no clipboard API over plain HTTP.
    field.select();
    document.execCommand("copy");
  }
}

document.addEventListener("click", async ({ target }) => {
  if (!target.dataset?.copy) return;
  await copy(document.getElementById(target.dataset.copy));
  target.textContent = "Copied";
  setTimeout(() => (target.textContent = "Copy"), 1500);
});

// A link, button or field with aria-keyshortcuts answers to that key.
document.addEventListener("keydown", (event) => {
  if (event.altKey || event.ctrlKey || event.metaKey || event.target.closest("input:not([type=checkbox]), select, textarea")) return;
  const control = document.querySelector(`[aria-keyshortcuts="${CSS.escape(event.key)}"]`);
  if (!control) return;
  event.preventDefault();
  if (control.type !== "text") return control.click();
  control.focus();
  control.select();
});

document.addEventListener("htmx:sendError", () => (document.getElementById("offline").hidden = false));
document.addEventListener("htmx:afterOnLoad", () => (document.getElementById("offline").hidden = true));

document.addEventListener("htmx:afterSettle", ({ detail }) => {
  // Unless the focus came through the swap, go to what is next, or tell a screen reader that the page is new.
  if (detail.boosted && document.activeElement === document.body) {
    (document.querySelector("[data-next]") ?? document.querySelector("main")).focus({ preventScroll: true });
  }
});

document.addEventListener("htmx:load", () => {
  const tool = document.querySelector(".tools [aria-current]");
  if (tool) tool.closest("ul").scrollLeft = tool.offsetLeft - 60;
});

// A grid of buttons is one tab stop, and the arrow keys move within it.
document.addEventListener("keydown", (event) => {
  const grid = event.target.closest("[data-arrows]");
  const width = Number(grid?.dataset.arrows);
  const step = { ArrowLeft: -1, ArrowRight: 1, ArrowUp: -width, ArrowDown: width }[event.key];
  if (!grid || !step) return;
  const buttons = [...grid.children];
  const next = buttons.at((buttons.indexOf(event.target) + step) % buttons.length);
  for (const button of buttons) button.tabIndex = button === next ? 0 : -1;
  next.focus();
  event.preventDefault();
});

// The up and down arrows go through the choices in a list, from anywhere on its page.
document.addEventListener("keydown", (event) => {
  const step = { ArrowUp: -1, ArrowDown: 1 }[event.key];
  const choices = [...document.querySelectorAll("[data-choice]")];
  if (!step || !choices.length || event.target.closest("select, [data-arrows]")) return;
  const at = choices.indexOf(event.target);
  choices.at(at < 0 ? Math.min(step, 0) : (at + step) % choices.length).focus();
  event.preventDefault();
});

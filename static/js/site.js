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
  if (event.altKey || event.ctrlKey || event.metaKey || event.target.closest("input:not([type=checkbox]), select, textarea, #chat")) return;
  const control = document.querySelector(`[aria-keyshortcuts="${CSS.escape(event.key)}"]`);
  if (!control) return;
  event.preventDefault();
  if (control.type !== "text") return control.click();
  control.focus();
  control.select();
});

// Enter presses a form's first button, unless the field names another in data-enter.
document.addEventListener("keydown", (event) => {
  if (event.key !== "Enter" || event.isComposing || !event.target.dataset?.enter) return;
  event.preventDefault();
  document.getElementById(event.target.dataset.enter).click();
});

// What a data-to-top button did is told at the top of the page, wherever its form scrolls to otherwise.
// After a data-stays button, the page does not move.
document.addEventListener("htmx:beforeSwap", ({ detail }) => {
  const button = detail.requestConfig.triggeringEvent?.submitter;
  if (button?.matches("[data-to-top]")) detail.swapOverride = "innerHTML show:window:top";
  if (button?.matches("[data-stays]")) detail.swapOverride = "innerHTML show:none";
});

// The server reads only the path, and a long query here could be more than a proxy takes.
document.addEventListener("htmx:configRequest", ({ detail }) => (detail.headers["HX-Current-URL"] = location.origin + location.pathname));

// As without script, a page that is still on its way is dropped once another has been asked for.
let latestRequest = null;
document.addEventListener("htmx:beforeSend", ({ detail }) => {
  if (!detail.boosted) return;
  if (latestRequest?.requestConfig.verb === "get") latestRequest.isDropped = true;
  latestRequest = detail;
  // htmx would leave the address alone if the link had been redrawn meanwhile, and "?step=1" would then lead astray.
  detail.etc.push = "true";
  detail.elt.addEventListener("htmx:beforeOnLoad", (event) => event.detail.isDropped && event.preventDefault(), { once: true });
});

document.addEventListener("htmx:sendError", () => (document.getElementById("offline").hidden = false));
document.addEventListener("htmx:afterOnLoad", () => (document.getElementById("offline").hidden = true));

document.addEventListener("htmx:afterSettle", ({ detail }) => {
  // Unless the focus came through the swap, go to what is next, or tell a screen reader that the page is new.
  if (detail.boosted && document.activeElement === document.body) {
    (document.querySelector("[data-next]") ?? document.querySelector("main")).focus({ preventScroll: true });
  }
});

// A form that keeps its scroll must not leave its error, or its answer, off the screen.
document.addEventListener("htmx:afterSettle", ({ detail }) => {
  if (detail.requestConfig?.triggeringEvent?.type !== "submit") return;
  const news = document.querySelector("#error:not([hidden])") ?? document.querySelector("[data-answer]");
  requestAnimationFrame(() => {
    const top = news?.getBoundingClientRect().top;
    if (top < 0 || top > innerHeight * 0.6) news.scrollIntoView();
  });
});

// A menu of the navigation closes on Escape, and when a click or the focus goes elsewhere.
const openMenu = () => document.querySelector(".masthead details[open]");

for (const type of ["pointerdown", "focusin"]) {
  document.addEventListener(type, ({ target }) => {
    const menu = openMenu();
    if (menu && !menu.contains(target)) menu.open = false;
  });
}

document.addEventListener("keydown", ({ key }) => {
  const menu = openMenu();
  if (key !== "Escape" || !menu) return;
  menu.open = false;
  menu.querySelector("summary").focus();
});

// A grid of buttons is one tab stop, and the arrow keys move within it.
document.addEventListener("keydown", (event) => {
  const grid = event.target.closest("[data-arrows]");
  const width = Number(grid?.dataset.arrows);
  const step = { ArrowLeft: -1, ArrowRight: 1, ArrowUp: -width, ArrowDown: width }[event.key];
  if (!grid || !step) return;
  const buttons = [...grid.querySelectorAll("button")];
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

// Pages that update themselves: polls, and autoplay.

let openPanels = [];
let announced = "";

document.addEventListener("htmx:beforeSwap", (event) => {
  const asker = event.detail.requestConfig.elt;
  // An answer to a poll must not draw over a page that has since been left, nor show a passing fault.
  if ("poll" in asker.dataset && (!asker.isConnected || event.detail.xhr.status >= 429)) {
    event.detail.shouldSwap = false;
  }
  const staying = new URL(event.detail.xhr.responseURL).pathname === location.pathname;
  openPanels = staying ? [...document.querySelectorAll("details[id][open]")].map(({ id }) => id) : [];
});

document.addEventListener("htmx:afterSwap", () => {
  for (const id of openPanels) document.getElementById(id)?.setAttribute("open", "");
  const status = document.querySelector("[data-status]")?.dataset.status ?? "";
  if (status !== announced) document.getElementById("announcer").textContent = announced = status;
});

// A swap between pressing and releasing would swallow the click.
let pressedAt = 0;
document.addEventListener("pointerdown", () => (pressedAt = Date.now()));
document.addEventListener("pointerup", () => (pressedAt = 0));
document.addEventListener("htmx:beforeSwap", ({ detail }) => {
  if ("poll" in detail.requestConfig.elt.dataset && Date.now() - pressedAt < 1000) detail.shouldSwap = false;
});

let autoplay;
document.addEventListener("htmx:load", () => {
  clearTimeout(autoplay);
  const next = document.querySelector("[data-autoplay]");
  if (next) autoplay = setTimeout(() => next.click(), Number(next.dataset.autoplay));
});
document.addEventListener("htmx:beforeRequest", () => clearTimeout(autoplay));

// Pages that draw themselves again on a timer: a long run's progress, and a replay that plays itself.

let openPanels = [];
let announced = "";
let pressedAt = 0;

function announce(status) {
  if (status !== announced) document.getElementById("announcer").textContent = announced = status;
}

document.addEventListener("pointerdown", () => (pressedAt = Date.now()));
document.addEventListener("pointerup", () => (pressedAt = 0));

document.addEventListener("htmx:configRequest", ({ detail }) => {
  if ("poll" in detail.elt.dataset) detail.timeout = 5000;
});

document.addEventListener("htmx:beforeSwap", ({ detail }) => {
  const asker = detail.requestConfig.elt;
  if ("poll" in asker.dataset) {
    // The next poll will do, if this one would swallow a click, draw over a newer page, or show a passing fault.
    const busy = Date.now() - pressedAt < 1000 || document.querySelector(".htmx-request:not([data-quiet])");
    if (busy || !asker.isConnected || detail.xhr.status >= 429) detail.shouldSwap = false;
  }
  const staying = new URL(detail.xhr.responseURL).pathname === location.pathname;
  openPanels = staying ? [...document.querySelectorAll("details[id][open]")].map(({ id }) => id) : [];
});

document.addEventListener("htmx:timeout", () => (document.getElementById("offline").hidden = false));
document.addEventListener("htmx:afterOnLoad", ({ detail: { elt, xhr } }) => {
  if ("poll" in elt.dataset && xhr.status >= 500) document.getElementById("offline").hidden = false;
});

document.addEventListener("htmx:afterSwap", () => {
  for (const id of openPanels) document.getElementById(id)?.setAttribute("open", "");
  announce(document.querySelector("[data-status]")?.dataset.status ?? "");
});

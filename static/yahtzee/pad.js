// The scorepad: its keypad's focus, and a place on the home screen.
{
  let openedFrom = null;

  // A page can be loaded with its keypad open.
  document.addEventListener("live:start", () => (openedFrom = document.querySelector("#keypad:not([hidden])")?.dataset.cell));

  document.addEventListener("live:change", () => {
    const keypad = document.querySelector("#keypad:not([hidden])");
    if (keypad && !openedFrom) {
      openedFrom = keypad.dataset.cell;
      if (!keypad.contains(document.activeElement)) keypad.querySelector("[autofocus]").focus({ preventScroll: true });
    } else if (!keypad && openedFrom) {
      document.getElementById(openedFrom)?.focus({ preventScroll: true });
      openedFrom = null;
    }
  });

  // On a results page there is no LivePage to catch the second half of a double tap, which would land on a score.
  let drawnAt = 0;
  document.addEventListener("htmx:afterSwap", () => (drawnAt = Date.now()));
  document.addEventListener(
    "click",
    (event) => {
      if (!event.target.closest(".keypad-layer") || !event.detail || Date.now() - drawnAt > TapGuard.DOUBLE_TAP_MS) return;
      event.preventDefault();
      event.stopPropagation();
    },
    { capture: true },
  );

  // The scores on offer are for one player, so they follow the choice.
  document.addEventListener("change", ({ target }) => {
    if (target.matches("#entering select") && target.form.elements.dice.value) document.getElementById("offer").click();
  });

  document.addEventListener("htmx:load", () => {
    const links = document.querySelector("template#installable")?.content;
    const present = document.head.querySelectorAll("[data-installable]");
    if (!links) present.forEach((link) => link.remove());
    else if (!present.length) document.head.append(links.cloneNode(true));
  });
}

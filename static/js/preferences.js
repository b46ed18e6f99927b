// The theme and the deck's colours. This runs before the page is drawn, so that nothing flashes.
{
  const chosen = document.documentElement.dataset;
  const systemIsDark = matchMedia("(prefers-color-scheme: dark)");
  const switches = {
    theme: { on: "dark", off: "light", isOn: () => (chosen.theme ? chosen.theme === "dark" : systemIsDark.matches) },
    deck: { on: "four", off: "two", isOn: () => chosen.deck === "four" },
  };

  const showSwitches = () => {
    for (const button of document.querySelectorAll("[data-switch]")) {
      button.ariaPressed = switches[button.dataset.switch].isOn();
    }
  };

  chosen.js = "";
  try {
    for (const name in switches) if (localStorage[name]) chosen[name] = localStorage[name];
  } catch {
    // Storage is blocked: choices last until the next full page load.
  }

  document.addEventListener("htmx:load", showSwitches);
  document.addEventListener("click", ({ target }) => {
    const name = target.dataset?.switch;
    if (!name) return;
    const { on, off, isOn } = switches[name];
    chosen[name] = isOn() ? off : on;
    showSwitches();
    try {
      localStorage[name] = chosen[name];
    } catch {
      // As above.
    }
  });
}

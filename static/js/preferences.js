// What is chosen on this device, such as the theme. This runs before the page is drawn, so that nothing flashes.
{
  const chosen = document.documentElement.dataset;
  const systemIsDark = matchMedia("(prefers-color-scheme: dark)");
  const switches = {
    theme: { on: "dark", off: "light", isOn: () => (chosen.theme ? chosen.theme === "dark" : systemIsDark.matches) },
    deck: { on: "four", off: "two", isOn: () => chosen.deck === "four" },
    sound: { on: "on", off: "off", isOn: () => chosen.sound !== "off" },
    amounts: { on: "blinds", off: "chips", isOn: () => chosen.amounts === "blinds" },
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
    const name = target.closest("[data-switch]")?.dataset.switch;
    if (!name) return;
    const { on, off, isOn } = switches[name];
    chosen[name] = isOn() ? off : on;
    showSwitches();
    document.dispatchEvent(new Event("preferences:change"));
    try {
      localStorage[name] = chosen[name];
    } catch {
      // As above.
    }
  });
}

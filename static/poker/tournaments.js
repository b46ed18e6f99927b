// Tournaments and clocks: countdowns, local times, the television, and taking a player to their table.
{
  const WARNING_SECONDS = 60;
  const countdowns = new WeakMap();

  function onAClock(seconds) {
    const two = (number) => `${number}`.padStart(2, "0");
    const [hours, minute] = [Math.floor(seconds / 3600), Math.floor(seconds / 60) % 60];
    return `${hours ? `${hours}:${two(minute)}` : minute}:${two(seconds % 60)}`;
  }

  function countDown() {
    for (const element of document.querySelectorAll("[data-seconds-left]")) {
      const told = element.dataset.secondsLeft;
      if (countdowns.get(element)?.told !== told) countdowns.set(element, { told, until: Date.now() + 1000 * told });
      const countdown = countdowns.get(element);
      const [before, seconds] = [countdown.shown, Math.max(Math.ceil((countdown.until - Date.now()) / 1000), 0)];
      if (element.textContent !== onAClock(seconds)) element.textContent = onAClock(seconds);
      countdown.shown = seconds;
      if (!element.closest("[data-warns]")) continue;
      element.classList.toggle("low", seconds <= WARNING_SECONDS);
      if (before > WARNING_SECONDS && seconds <= WARNING_SECONDS) playSound("warning");
    }
  }
  setInterval(countDown, 200);

  function showLocalTimes() {
    const style = { weekday: "short", day: "numeric", month: "short", hour: "2-digit", minute: "2-digit" };
    for (const time of document.querySelectorAll("time[data-local]")) {
      time.textContent = new Date(time.dateTime).toLocaleString([], style);
    }
  }

  // Somebody who opens the lobby from their table may stay there. Only a new table takes them away.
  let yourTable = "";
  function followToTable({ type }) {
    const [before, now] = [yourTable, document.querySelector("[data-your-table]")?.dataset.yourTable ?? ""];
    yourTable = now;
    if (type === "live:change" && now && now !== before) location.assign(now);
  }

  for (const type of ["live:start", "live:change"]) {
    for (const listener of [countDown, showLocalTimes, followToTable]) document.addEventListener(type, listener);
  }

  document.addEventListener("live:start", () => {
    const button = document.getElementById("full-screen");
    if (button) button.hidden = !document.fullscreenEnabled;
  });
  document.addEventListener("click", ({ target }) => {
    if (target.id === "full-screen") document.getElementById("television").requestFullscreen();
  });

  // The offset is that of the day that is chosen, which may be in summer time.
  document.addEventListener("input", ({ target }) => {
    if (target.name !== "starts_at" || !target.value) return;
    target.form.elements.minutes_behind_utc.value = new Date(target.value).getTimezoneOffset();
  });
}

// Keeps the screen on while the page has an element marked data-stay-awake.
{
  let wakeLock = Promise.resolve(null);

  // Only HTTPS has wake locks. The browser lets go of one when its page is hidden, and may refuse it on a low battery.
  function keepAwake() {
    wakeLock = wakeLock.then(async (held) => {
      const isWanted = !document.hidden && document.querySelector("[data-stay-awake]");
      if (!isWanted) return held?.release();
      return held?.released === false ? held : navigator.wakeLock?.request("screen").catch(() => null);
    });
  }
  // Safari gives the first one only after a tap.
  for (const type of ["htmx:load", "visibilitychange", "click"]) document.addEventListener(type, keepAwake);
}

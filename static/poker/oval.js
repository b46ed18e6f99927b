// What moves on a table in play and that styles alone cannot move: the clock, and chips on their way.
{
  const WARNING_SECONDS = 5;
  const clocks = new WeakMap();

  const runClocks = () => document.querySelectorAll("#live [data-countdown]").forEach(runClock);

  function runClock(bar) {
    const told = bar.dataset.countdown;
    if (clocks.get(bar)?.told !== told) clocks.set(bar, { told, until: Date.now() + 1000 * told });
    const before = bar.value;
    bar.value = (clocks.get(bar).until - Date.now()) / 1000;
    bar.classList.toggle("low", bar.value <= WARNING_SECONDS);
    const isNewSecond = Math.ceil(bar.value) < Math.ceil(before);
    if (isNewSecond && bar.matches(".mine .low")) playSound("tick");
  }
  setInterval(runClocks, 100);

  const middle = (element, oval) => {
    const [own, all] = [element.getBoundingClientRect(), oval.getBoundingClientRect()];
    return `${own.x + own.width / 2 - all.x}px ${own.y + own.height / 2 - all.y}px`;
  };

  const readSeats = (oval) =>
    [...oval.querySelectorAll(".chair")].map((chair) => ({
      inPot: Number(chair.dataset.inPot),
      hasWon: chair.matches(".won"),
      hole: chair.querySelector(".hole")?.id,
      plate: middle(chair.querySelector(".plate"), oval),
      bet: middle(chair.querySelector(".wager") ?? chair.querySelector(".plate"), oval),
    }));

  function slide(oval, from, to, { after, chips }) {
    for (let number = 0; number < chips; number++) {
      const chip = Object.assign(document.createElement("span"), { className: "sliding-chip" });
      oval.append(chip);
      const path = { translate: [from, to], opacity: [1, 1] };
      chip.animate(path, { duration: 420, delay: after + 55 * number, easing: "ease-in-out" }).onfinish = () => chip.remove();
    }
  }

  let seatsBefore = [];

  function moveChips({ type }) {
    const oval = document.querySelector("#live .oval");
    if (!oval) return;
    const [before, seats] = [seatsBefore, (seatsBefore = readSeats(oval))];
    if (type === "live:start" || document.hidden || matchMedia("(prefers-reduced-motion)").matches) return;
    const pot = middle(oval.querySelector(".pot"), oval);
    seats.forEach((seat, number) => {
      const was = before[number];
      if (seat.inPot > was.inPot) slide(oval, was.bet, pot, { after: 0, chips: 2 });
      if (seat.hasWon && !(was.hasWon && was.hole === seat.hole)) slide(oval, pot, seat.plate, { after: 500, chips: 6 });
    });
  }

  document.addEventListener("live:start", moveChips);
  document.addEventListener("live:change", moveChips);
  document.addEventListener("live:change", runClocks);
}

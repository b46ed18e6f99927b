// The card picker. The form's text fields stay the only state.
{
  const SUITS = { "♣": "c", "♧": "c", "♦": "d", "♢": "d", "♥": "h", "♡": "h", "❤": "h", "♠": "s", "♤": "s" };
  const CARD = new RegExp(`(10|[2-9tjqka])\\s*([cdhs${Object.keys(SUITS).join("")}])\\ufe0f?`, "gi");

  const form = () => document.querySelector("[data-picker]");
  const textOf = (field) => field.value.normalize("NFKC");
  // "AKs" in a range is not the king of spades, and a place or "folded" leaves no room for cards.
  const holdsRange = (field) => field.matches("[data-range], [data-range-like]") && textOf(field).replace(CARD, "").trim() !== "";
  const fields = () => [...form().querySelectorAll("[data-holds]")].filter((field) => !holdsRange(field));
  const spell = (rank, suit) => rank.toUpperCase().replace("10", "T") + (SUITS[suit] ?? suit.toLowerCase());
  const cardsIn = (field) => [...textOf(field).matchAll(CARD)].map(([, rank, suit]) => spell(rank, suit));
  const hasRoom = (field) => cardsIn(field).length < Number(field.dataset.holds);
  // A second board gets cards only when it is chosen, and it may repeat the first board's.
  const isNext = (field) => hasRoom(field) && !field.dataset.sharesWith;
  let picking;

  function show() {
    if (!form()) return;
    const game = form().querySelector("[data-hole-cards]:checked");
    if (game) for (const hand of form().querySelectorAll('[name="hand"][data-holds]')) hand.dataset.holds = game.dataset.holeCards;
    const all = fields();
    if (!all.includes(picking) || !hasRoom(picking)) {
      picking = all.slice(all.indexOf(picking) + 1).find(isNext) ?? all.find(isNext);
    }
    const used = new Set(all.flatMap(cardsIn));
    for (const button of form().querySelectorAll("[data-card]")) button.ariaPressed = used.has(button.dataset.card);
    for (const field of form().querySelectorAll("[data-holds]")) field.classList.toggle("picking", field === picking);
    document.getElementById("picking").textContent = picking?.ariaLabel.toLowerCase().replace("cards of ", "") ?? "a new player";
  }

  function toggle(card) {
    const holder = fields().findLast((field) => field.name !== picking?.dataset.sharesWith && cardsIn(field).includes(card));
    if (!holder && !picking) form().querySelector("[data-add-row]").click();
    const field = (picking = holder ?? picking);
    if (!field) return;
    const without = textOf(field).replace(CARD, (text, rank, suit) => (spell(rank, suit) === card ? "" : text));
    field.value = (holder ? without : `${without} ${card}`).replace(/\s+/g, " ").trim();
    field.dispatchEvent(new Event("input", { bubbles: true }));
  }

  document.addEventListener("click", ({ target }) => {
    const button = target.closest("[data-card], [data-clear-cards]");
    if (!button) return;
    if (button.dataset.card) return toggle(button.dataset.card);
    for (const field of fields()) field.value = "";
    picking = undefined;
    form().dispatchEvent(new Event("rows", { bubbles: true }));
  });

  for (const type of ["focusin", "input"]) {
    document.addEventListener(type, ({ target }) => {
      if (!target.dataset?.holds && !target.dataset?.holeCards) return;
      picking = target.dataset.holds ? target : undefined;
      show();
    });
  }
  for (const type of ["htmx:load", "rows"]) document.addEventListener(type, show);
}

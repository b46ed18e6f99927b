// The "Who won?" form: its rows and its card picker. The text fields stay the only state.
{
  const SUITS = { "♣": "c", "♧": "c", "♦": "d", "♢": "d", "♥": "h", "♡": "h", "❤": "h", "♠": "s", "♤": "s" };
  const CARD = new RegExp(`(10|[2-9tjqka])\\s*([cdhs${Object.keys(SUITS).join("")}])\\ufe0f?`, "gi");

  const form = () => document.getElementById("judge");
  const fields = () => [...form().querySelectorAll("[data-holds]")];
  const spell = (rank, suit) => rank.toUpperCase().replace("10", "T") + (SUITS[suit] ?? suit.toLowerCase());
  const textOf = (field) => field.value.normalize("NFKC");
  const cardsIn = (field) => [...textOf(field).matchAll(CARD)].map(([, rank, suit]) => spell(rank, suit));
  const hasRoom = (field) => cardsIn(field).length < Number(field.dataset.holds);
  let picking;

  function show() {
    if (!fields().includes(picking) || !hasRoom(picking)) picking = nextWithRoom();
    const used = new Set(fields().flatMap(cardsIn));
    for (const button of form().querySelectorAll("[data-card]")) button.ariaPressed = used.has(button.dataset.card);
    for (const field of fields()) field.classList.toggle("picking", field === picking);
    form().querySelectorAll(".hands li").forEach((row, seat) => {
      const [name, hand, remove] = row.children;
      name.placeholder = `Player ${seat + 1}`;
      name.ariaLabel = `Name of player ${seat + 1}`;
      hand.ariaLabel = `Cards of player ${seat + 1}`;
      remove.ariaLabel = `Remove player ${seat + 1}`;
    });
    document.getElementById("picking").textContent = picking ? picking.ariaLabel.toLowerCase() : "a new player";
  }

  function nextWithRoom() {
    const all = fields();
    return all.slice(all.indexOf(picking) + 1).find(hasRoom) ?? all.find(hasRoom);
  }

  function addRow() {
    const rows = form().querySelector(".hands");
    if (rows.children.length >= Number(rows.dataset.most)) return undefined;
    const row = rows.appendChild(rows.lastElementChild.cloneNode(true));
    for (const input of row.querySelectorAll("input")) {
      input.value = "";
      for (const name of ["aria-invalid", "aria-describedby"]) input.removeAttribute(name);
    }
    return row.querySelector("[data-holds]");
  }

  function toggle(card) {
    const holder = fields().find((field) => cardsIn(field).includes(card));
    picking = holder ?? picking ?? addRow();
    if (!picking) return;
    const without = textOf(picking).replace(CARD, (text, rank, suit) => (spell(rank, suit) === card ? "" : text));
    picking.value = (holder ? without : `${without} ${card}`).replace(/\s+/g, " ").trim();
  }

  document.addEventListener("click", ({ target }) => {
    const button = target.closest("#judge button[type=button]");
    if (!button) return;
    if (button.dataset.card) toggle(button.dataset.card);
    if (button.value === "add") addRow()?.focus();
    if (button.value === "remove") {
      if (fields().length === 2) addRow();
      button.closest("li").remove();
    }
    if (button.value === "clear") {
      for (const field of fields()) field.value = "";
      picking = undefined;
    }
    show();
  });

  // The deck is one tab stop, and the arrow keys move within it.
  document.addEventListener("keydown", (event) => {
    const step = { ArrowLeft: -1, ArrowRight: 1, ArrowUp: -13, ArrowDown: 13 }[event.key];
    if (!step || !event.target.dataset.card) return;
    const deck = [...event.target.parentElement.children];
    const next = deck.at((deck.indexOf(event.target) + step) % deck.length);
    for (const button of deck) button.tabIndex = button === next ? 0 : -1;
    next.focus();
    event.preventDefault();
  });

  for (const type of ["focusin", "input"]) {
    document.addEventListener(type, ({ target }) => {
      if (!target.dataset?.holds) return;
      picking = target;
      show();
    });
  }
  document.addEventListener("htmx:load", () => form() && show());
}

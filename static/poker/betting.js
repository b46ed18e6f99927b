// Amounts in chips or in big blinds, and choosing the size of a bet.
{
  const bigBlind = () => Number(document.querySelector("[data-big-blind]").dataset.bigBlind);
  const inBlinds = () => document.documentElement.dataset.amounts === "blinds";
  const decimals = () => Number(document.querySelector("[data-decimals]").dataset.decimals);
  const inBigBlinds = (chips, places) => Number((chips / bigBlind()).toFixed(places));
  const plain = (chips) => (chips / 10 ** decimals()).toFixed(decimals());
  const figure = (chips) => (inBlinds() ? inBigBlinds(chips, 2) : plain(chips));

  function written(chips) {
    if (inBlinds()) return `${inBigBlinds(chips, 1).toLocaleString("en")} BB`;
    return Number(plain(chips)).toLocaleString("en", { minimumFractionDigits: decimals() });
  }

  const raising = () => document.querySelector("#live .raising");
  const limits = (form) => ["least", "most", "step"].map((name) => Number(form.dataset[name]));
  const chosen = new WeakMap(); // In chips, by form. It is NaN while what is typed is no number.

  // The slider is finer at its low end, where most bets are.
  function slidTo(form, position) {
    const [least, most, step] = limits(form);
    if (position === 0 || position === 100) return position ? most : least;
    const chips = least + (most - least) * (position / 100) ** 2.5;
    return Math.min(Math.max(step * Math.round(chips / step), least), most);
  }

  function typed(text) {
    if (inBlinds()) return Math.round(Number(text.replace(",", ".") || NaN) * bigBlind());
    const [, whole, cents = ""] = text.trim().match(/^([\d, ]*?)(?:[.,](\d\d?))?$/) ?? [];
    if (whole === undefined || !text.trim() || (cents && !decimals())) return NaN;
    return Number(whole.replace(/\D/g, "") + cents.padEnd(decimals(), "0"));
  }

  // `source` is the control that the player is moving, which is left as it is.
  function choose(form, chips, source) {
    const [least, most] = limits(form);
    const slider = form.querySelector("[type=range]");
    chosen.set(form, chips);
    if (source !== form.amount && chips) form.amount.value = figure(chips);
    if (source !== slider) slider.value = 100 * (Math.max(chips - least, 0) / (most - least)) ** (1 / 2.5) || 0;
    slider.ariaValueText = document.querySelector("[data-raise-to]").textContent = chips ? written(chips) : "";
    for (const size of form.querySelectorAll("[data-size]")) size.ariaPressed = Number(size.dataset.size) === chips;
  }

  function showAmounts({ type }) {
    if (!document.querySelector("[data-big-blind]")) return;
    for (const amount of document.querySelectorAll("#live data")) amount.textContent = written(Number(amount.value));
    const form = raising();
    if (!form) return;
    const isTyping = chosen.has(form) && type === "live:change" && document.activeElement === form.amount;
    choose(form, chosen.get(form) ?? limits(form)[0], isTyping ? form.amount : null);
  }

  for (const type of ["live:start", "live:change", "preferences:change"]) document.addEventListener(type, showAmounts);

  document.addEventListener("input", ({ target }) => {
    const form = raising();
    if (!form || target.form !== form) return;
    choose(form, target === form.amount ? typed(target.value) : slidTo(form, Number(target.value)), target);
  });

  // A size is only chosen, so that no slip of a finger stakes everything. Enter then bets it.
  document.addEventListener("click", (event) => {
    const form = raising();
    if (form && event.target === form.amount) form.amount.select();
    if (!event.target.dataset?.size) return;
    event.preventDefault();
    choose(form, Number(event.target.dataset.size));
    document.getElementById("raise").focus();
  });

  document.addEventListener("formdata", ({ target, formData }) => {
    if (inBlinds() && chosen.get(target)) formData.set("amount", plain(chosen.get(target)));
  });
}

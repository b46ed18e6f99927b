// Side pots: the button stays with its player as rows come and go, and Clear empties the form.
{
  const buttons = () => [...document.querySelectorAll('#stakes [name="button"]')];
  let chosen;

  for (const type of ["htmx:load", "change"]) {
    document.addEventListener(type, () => (chosen = buttons().find((radio) => radio.checked)));
  }

  // This captures, so that the form is in order before anything else reads it.
  document.addEventListener(
    "rows",
    () =>
      buttons().forEach((radio, seat) => {
        radio.value = seat + 1;
        radio.checked = radio === chosen;
      }),
    true,
  );

  document.addEventListener("click", ({ target }) => {
    if (!target.matches?.("[data-clear-hand]")) return;
    for (const field of target.form.querySelectorAll("#stakes input:not([type=radio]), [data-holds]")) field.value = "";
    chosen = undefined;
    target.form.dispatchEvent(new Event("rows", { bubbles: true }));
    target.form.querySelector('[name="hand"]').dispatchEvent(new Event("input", { bubbles: true }));
  });
}

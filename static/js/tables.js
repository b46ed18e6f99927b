// The clock's bar, and an amount that is replaced by typing.

setInterval(() => {
  for (const bar of document.querySelectorAll("[data-countdown]")) {
    bar.dataset.until ??= Date.now() + 1000 * bar.value;
    bar.value = (bar.dataset.until - Date.now()) / 1000;
  }
}, 200);

document.addEventListener("click", ({ target }) => target.matches?.("[data-select]") && target.select());

// An answer with data-answers="<a form's id>" is marked as out of date while that form differs from what was asked.
{
  const asked = new WeakMap();
  // The title is only for saving, and a blank row asks nothing.
  const question = (form) => JSON.stringify([...new FormData(form)].filter(([name, text]) => name !== "title" && text.trim()));

  function mark() {
    for (const answer of document.querySelectorAll("[data-answers]")) {
      const form = document.getElementById(answer.dataset.answers);
      if (!asked.has(form)) asked.set(form, question(form));
      const isStale = asked.get(form) !== question(form);
      answer.classList.toggle("stale", isStale);
      answer.querySelector(".stale-notice p").hidden = !isStale;
    }
  }
  for (const type of ["htmx:load", "input", "rows"]) document.addEventListener(type, mark);
}

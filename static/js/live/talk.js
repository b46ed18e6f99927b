// What is said, and the table's news, shown for a moment on the table, since the drawer may be shut.
{
  const SHOWN_MS = 4500;
  const lines = () => [...document.querySelectorAll("#chat li[id]")];
  const news = () => [...document.querySelectorAll("#live [data-news]")].map((note) => note.textContent);
  let knownLines = [];
  let knownNews = [];

  const remember = () => {
    knownLines = lines().map(({ id }) => id);
    knownNews = news();
  };

  // Beside the speaker's seat, if the game draws one.
  function bubble(text, speaker) {
    const stage = document.querySelector("#live .stage");
    const seat = [...stage.querySelectorAll("[data-speaker]")].find((each) => each.dataset.speaker === speaker);
    const element = document.createElement("p");
    element.className = /^\p{Extended_Pictographic}$/u.test(text) && seat ? "bubble sign" : "bubble";
    element.ariaHidden = "true";
    element.textContent = speaker && !seat ? `${speaker}: ${text}` : text;
    if (seat) {
      stage.append(element);
      const [room, at, own] = [stage, seat, element].map((each) => each.getBoundingClientRect());
      const left = at.x + (at.width - own.width) / 2 - room.x;
      element.style.left = `${Math.max(4, Math.min(left, room.width - own.width - 4))}px`;
      element.style.top = `${Math.max(0, at.y + at.height / 3 - own.height - room.y)}px`;
    } else {
      stage.querySelector(".remarks").append(element);
    }
    setTimeout(() => element.remove(), SHOWN_MS);
  }

  document.addEventListener("live:start", remember);
  document.addEventListener("live:change", () => {
    const isInView = document.getElementById("chat").offsetWidth > 0;
    for (const line of lines().filter(({ id }) => !knownLines.includes(id)).slice(-3)) {
      bubble(line.lastElementChild.textContent, line.firstElementChild.textContent);
      playSound("chat");
      if (!isInView) document.getElementById("open-talk").classList.add("unread");
    }
    for (const note of news()) if (!knownNews.includes(note)) bubble(note);
    remember();
  });
  document.addEventListener("click", ({ target }) => target.closest("#open-talk")?.classList.remove("unread"));
}

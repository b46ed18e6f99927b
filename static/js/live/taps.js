// A double tap is one action. Its second half would land on whatever the first half drew there.

class TapGuard {
  static DOUBLE_TAP_MS = 500;
  static REDRAWN_MS = 300; // Nobody reads a new button and presses it on purpose more quickly.
  static NEAR_PX = 30;
  static READ_MS = 700; // A button marked data-read-first that changed so lately is not the one that was meant.

  #key = "";
  #latest = null;
  #guarded = null;
  #changedAt = new Map();

  constructor(root, signal) {
    const early = { capture: true, signal };
    document.addEventListener("keydown", (event) => this.#noteKey(event), early);
    root.addEventListener("click", (event) => this.#check(event), early);
    document.addEventListener("live:change", () => this.#noteChanges(root), { signal });
    this.#noteChanges(root);
  }

  // Ignore more taps like the latest until `work`, the move that it began, has been seen to happen.
  async during(work) {
    const guarded = (this.#guarded = { ...this.#latest, until: Infinity });
    const began = Date.now();
    await work;
    guarded.until = Math.max(began + TapGuard.DOUBLE_TAP_MS, Date.now() + TapGuard.REDRAWN_MS);
  }

  // Only a button that takes the place of another counts as changed.
  #noteChanges(root) {
    const since = this.#changedAt.size ? Date.now() : 0;
    const ids = [...root.querySelectorAll("[data-read-first]")].map(({ id }) => id);
    this.#changedAt = new Map(ids.map((id) => [id, this.#changedAt.get(id) ?? since]));
  }

  // A key that is pressed again after another is no double tap.
  #noteKey(event) {
    if (!event.repeat && this.#guarded?.key && event.key !== this.#guarded.key) this.#guarded = null;
    this.#key = event.repeat ? "held" : event.key;
  }

  #check(event) {
    const tap = event.detail ? { x: event.clientX, y: event.clientY } : { key: this.#key };
    const first = this.#guarded;
    const isAlike = tap.key ? tap.key === first?.key : Math.hypot(tap.x - first?.x, tap.y - first?.y) < TapGuard.NEAR_PX;
    const isUnread = Date.now() - this.#changedAt.get(event.target.closest("[data-read-first]")?.id) < TapGuard.READ_MS;
    if (tap.key === "held" || isUnread || (isAlike && Date.now() < first.until)) {
      event.preventDefault();
      event.stopPropagation();
    } else {
      this.#latest = tap;
    }
  }
}

// The page of a game in play. It sends the forms, and updates the parts in place.
// Other scripts listen on the document for live:start, live:change and live:turn.

class LivePage {
  static MOVE_PATIENCE_MS = 8000;
  static PUSH_PATIENCE_MS = 1000;
  static ERROR_MS = 7000;

  #shown = {};
  #wasYourTurn = document.title.includes("Your turn");
  #onFrame = new Set();
  #stopped = new AbortController();

  constructor(root) {
    this.root = root;
    this.address = root.dataset.address;
    this.taps = new TapGuard(root, this.#stopped.signal);
    this.connection = new Connection(this.address, location.search.slice(1), this);
    this.alerts = Object.assign(root.querySelector(".alerts"), { popover: "manual" });
    this.alerts.showPopover();
    root.addEventListener("submit", (event) => this.#submit(event));
    root.addEventListener("click", (event) => this.#click(event));
    document.dispatchEvent(new Event("live:start"));
  }

  get version() {
    return Number(this.root.dataset.version);
  }

  stop() {
    this.connection.stop();
    this.#stopped.abort();
  }

  show(frame) {
    if (frame.version < this.version || this.#stopped.signal.aborted) return;
    const hadFocus = this.root.contains(document.activeElement);
    for (const [id, html] of Object.entries(frame.parts)) {
      if (html !== this.#shown[id]) morph(document.getElementById(id), (this.#shown[id] = html));
    }
    for (const each of this.root.querySelectorAll("[data-lasts-for]")) {
      if (!document.getElementById(each.dataset.lastsFor)) each.remove();
    }
    htmx.process(this.root);
    if (hadFocus && document.activeElement === document.body) {
      this.root.querySelector("[autofocus], [data-next]")?.focus({ preventScroll: true });
    }
    this.root.dataset.version = frame.version;
    document.title = `${frame.title} · Cardsite`;
    announce(`${this.root.querySelector("[data-latest]")?.dataset.latest ?? ""} ${frame.status}`.trim());
    document.dispatchEvent(new Event("live:change"));
    if (frame.your_turn && !this.#wasYourTurn) document.dispatchEvent(new Event("live:turn"));
    this.#wasYourTurn = frame.your_turn;
    for (const waiter of this.#onFrame) waiter();
    if (frame.moved_to) return this.#follow(frame.moved_to);
    this.#leaveFor(frame.results);
  }

  showLostTouch(isLost) {
    const notice = document.getElementById("lost-touch");
    if (isLost && notice.hidden) this.#raiseAlerts();
    notice.hidden = !isLost;
  }

  #showError(message) {
    const notice = Object.assign(document.getElementById("error"), { textContent: message, hidden: !message });
    clearTimeout(this.errorTimer);
    if (!message) return;
    this.#raiseAlerts();
    this.errorTimer = setTimeout(() => (notice.hidden = true), LivePage.ERROR_MS);
  }

  // Above any drawer that has been opened since.
  #raiseAlerts() {
    this.alerts.hidePopover();
    this.alerts.showPopover();
  }

  #follow(address) {
    this.stop();
    location.replace(address);
  }

  // The page lingers on the last move. If that is taken back meanwhile, there are no results after all.
  #leaveFor(results) {
    if (results) {
      this.leaving ??= setTimeout(() => this.root.isConnected && location.replace(results), 1000 * this.root.dataset.linger);
    } else {
      clearTimeout(this.leaving);
      this.leaving = null;
    }
  }

  #click(event) {
    event.target.closest("[data-dismiss]")?.closest("[data-lasts-for]").remove();
    const link = event.target.closest("a[href]:not([hx-get])");
    if (link?.pathname !== this.address || link.origin !== location.origin || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    this.taps.during(this.#ask(link.search.slice(1)));
  }

  #submit(event) {
    const form = event.target;
    if (new URL(form.getAttribute("action") ?? "", location).pathname !== this.address) return this.#sendAway(form);
    event.preventDefault();
    const fields = new URLSearchParams(new FormData(form, event.submitter));
    if (fields.has("show")) {
      const asked = fields.get("show").split(" ").map((name) => [name, fields.get(name)]);
      return this.taps.during(this.#ask(`${new URLSearchParams(asked)}`));
    }
    if (form.getAttribute("method") !== "post") return this.taps.during(this.#ask(`${fields}`));
    event.submitter?.closest(".dialog")?.hidePopover();
    fields.set("version", this.version);
    if ("chat" in form.dataset) this.#chat(form, fields);
    else this.taps.during(this.#move(fields));
  }

  // A form for another address is left to the browser. A pushed part has no token of its own.
  #sendAway(form) {
    this.stop();
    form.append(Object.assign(document.createElement("input"), { type: "hidden", name: "csrfmiddlewaretoken", value: this.root.dataset.csrf }));
  }

  // Show the game with another query, such as the box of a scorepad that is being filled.
  #ask(query) {
    history.replaceState(history.state, "", query ? `?${query}` : this.address);
    this.connection.stop();
    this.connection = new Connection(this.address, query, this);
    return this.connection.poll();
  }

  async #chat(form, fields) {
    const field = form.querySelector("#message");
    if (field) field.value = ""; // Now, since they may type on.
    field?.focus();
    const wasSent = await this.#post(fields);
    if (field && !wasSent) field.value ||= fields.get("text");
  }

  async #move(fields) {
    this.root.classList.add("sending");
    const { query } = this.connection;
    const wasMade = await this.#post(fields);
    const hasAskedSince = this.connection.query !== query;
    // Joining may have made us a visitor, which the old socket would not know.
    if (wasMade && !hasAskedSince && (query || fields.has("join"))) await this.#ask("");
    else await this.#catchUp(Number(fields.get("version")));
    this.root.classList.remove("sending");
  }

  // Whether it was done. If not, the page says why.
  async #post(fields) {
    this.#showError("");
    const headers = { Accept: "application/json", "X-CSRFToken": this.root.dataset.csrf };
    if (this.connection.isPushing || this.connection.query) headers.Prefer = "return=minimal";
    try {
      const signal = AbortSignal.timeout(LivePage.MOVE_PATIENCE_MS);
      const response = await fetch(this.address, { method: "POST", body: fields, headers, signal });
      if (response.status === 200) this.show(await response.json());
      else if (!response.ok) this.#showError((await response.json()).error.message);
      return response.ok;
    } catch {
      this.#showError("The server did not answer, so that may not have been done.");
      return false;
    }
  }

  // Wait until the page shows something later than `version`, and ask if the socket does not bring it.
  async #catchUp(version) {
    if (this.version > version) return;
    let waiter;
    await new Promise((resolve) => {
      this.#onFrame.add((waiter = () => this.version > version && resolve()));
      setTimeout(resolve, document.getElementById("error").hidden ? LivePage.PUSH_PATIENCE_MS : 0);
    });
    this.#onFrame.delete(waiter);
    if (this.version <= version) this.connection.poll(version);
  }
}

// What somebody has typed, ticked, chosen or opened is theirs until its element's id changes.
function morph(element, html) {
  const isTheirs = (name, node) =>
    (name === "value" && node.value !== node.defaultValue && node.tagName === "INPUT") ||
    (name === "checked" && node.checked !== node.defaultChecked) ||
    (name === "selected" && node.closest("select[id]")) ||
    (name === "open" && node.tagName === "DETAILS");
  Idiomorph.morph(element, html.trim(), { callbacks: { beforeAttributeUpdated: (name, node) => !isTheirs(name, node) } });
}

{
  let page = null;
  const follow = () => {
    const root = document.getElementById("live");
    if (root === page?.root) return;
    page?.stop();
    page = root && new LivePage(root);
  };
  document.addEventListener("htmx:load", follow);
}

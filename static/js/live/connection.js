// A page's line to its game: a WebSocket, and polling for as long as there is none.

class Connection {
  static POLL_MS = 500;
  static WHOLE_POLL_MS = 5000; // Who is away changes without a new version.
  static PATIENCE_MS = 5000; // The server sends something at least every four seconds.
  static ANSWER_MS = 8000; // Unless it hears from us, the server takes us to have gone.
  static LONGEST_RETRY_MS = 15000;
  static MUST_RELOAD = [4401, 4404]; // Closing codes: signed out, and deleted.

  #socket = null;
  #socketParts = null; // The socket sends only the parts that changed. Null until its first frame.
  #socketHeardAt = 0;
  #answeredAt = 0;
  #retryAt = 0;
  #retryMs = 500;
  #isPolling = false;
  #wholeAt = Date.now();
  #heardAt = Date.now();
  #stopped = new AbortController();

  // `page` has a `version`, and takes `show(frame)` and `showLostTouch(isLost)`.
  constructor(address, query, page) {
    Object.assign(this, { address, query, page });
    this.timer = setInterval(() => this.#tick(), Connection.POLL_MS);
    const { signal } = this.#stopped;
    document.addEventListener("visibilitychange", () => document.hidden || this.#wake(), { signal });
    addEventListener("online", () => this.#wake(), { signal });
    this.#open();
  }

  get isPushing() {
    return this.#socketParts !== null;
  }

  stop() {
    clearInterval(this.timer);
    this.#stopped.abort();
    this.#drop();
  }

  // Ask for the whole game, or with `version`, only if it has moved on.
  async poll(version) {
    const query = new URLSearchParams(this.query);
    if (version === undefined) this.#wholeAt = Date.now();
    else query.set("version", version);
    try {
      const response = await fetch(`${this.address}?${query}`, {
        headers: { Accept: "application/json" },
        signal: AbortSignal.timeout(Connection.PATIENCE_MS),
      });
      const frame = response.status === 200 && !response.redirected ? await response.json() : null;
      if (this.#stopped.signal.aborted || response.status >= 429) return;
      this.#hear();
      if (frame) this.page.show(frame);
      else if (response.status !== 204) this.#reload();
    } catch {
      // The notice comes if this goes on.
    }
  }

  #tick() {
    const now = Date.now();
    if (this.#socket && now - this.#socketHeardAt > Connection.PATIENCE_MS) this.#drop();
    if (!this.#socket && now >= this.#retryAt) this.#open();
    if (!this.isPushing && !this.#isPolling) {
      this.#isPolling = true;
      const isWholeDue = now - this.#wholeAt > Connection.WHOLE_POLL_MS;
      this.poll(isWholeDue ? undefined : this.page.version).finally(() => (this.#isPolling = false));
    }
    if (now - this.#heardAt > Connection.PATIENCE_MS) this.page.showLostTouch(true);
  }

  // A phone that has slept has heard nothing, which is no reason to alarm anybody yet.
  #wake() {
    this.#heardAt = Math.max(this.#heardAt, Date.now() - Connection.PATIENCE_MS / 2);
    this.#retryAt = 0;
    this.#tick();
  }

  #hear() {
    this.#heardAt = Date.now();
    this.page.showLostTouch(false);
  }

  #open() {
    const origin = location.origin.replace("http", "ws");
    this.#socket = new WebSocket(`${origin}${this.address}socket/?${this.query}`);
    this.#socketHeardAt = Date.now();
    this.#socket.onmessage = ({ data }) => this.#receive(JSON.parse(data));
    this.#socket.onclose = ({ code }) => (Connection.MUST_RELOAD.includes(code) ? this.#reload() : this.#drop());
  }

  #receive(frame) {
    this.#hear();
    this.#socketHeardAt = Date.now();
    if (Date.now() - this.#answeredAt > Connection.ANSWER_MS) {
      this.#answeredAt = Date.now();
      this.#socket.send("here");
    }
    if (!frame.parts) return;
    this.#retryMs = 500;
    this.#socketParts = { ...this.#socketParts, ...frame.parts };
    this.page.show({ ...frame, parts: this.#socketParts });
  }

  #drop() {
    if (!this.#socket) return;
    const socket = this.#socket;
    socket.onmessage = socket.onclose = null;
    if (socket.readyState === WebSocket.CONNECTING) socket.onopen = () => socket.close();
    else socket.close();
    this.#socket = this.#socketParts = null;
    // At random, so that a restarted server is not met by everybody at once.
    this.#retryAt = Date.now() + this.#retryMs * (0.5 + Math.random());
    this.#retryMs = Math.min(2 * this.#retryMs, Connection.LONGEST_RETRY_MS);
  }

  #reload() {
    this.stop();
    location.replace(this.address);
  }
}

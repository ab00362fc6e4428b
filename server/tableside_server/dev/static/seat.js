// It runs ahead of the real client in a seat's frame. Frames share one storage, so each is given a
// view of it in which the player is that seat's, and the author's own tokens are left alone.
{
  const KEY = "tableside-dev";
  const seat = new URLSearchParams(location.search).get("seat");
  const player = {
    name: seat === "watcher" ? "Spectator" : `Seat ${seat}`,
    tokens: [`tableside-dev-${seat}`],
    farewell: undefined,
    partner: undefined,
  };
  const usual = { noTips: true, muted: true, keyOffered: true, notifyOffered: true };
  const real = localStorage;
  const own = {
    /** @param {string} key */
    getItem(key) {
      const stored = real.getItem(`${KEY}/${key}`);
      if (key !== "tableside") return stored;
      return JSON.stringify({ ...usual, ...JSON.parse(stored ?? "{}"), ...player });
    },
    /** @param {string} key @param {string} value */
    setItem: (key, value) => real.setItem(`${KEY}/${key}`, value),
    /** @param {string} key */
    removeItem: (key) => real.removeItem(`${KEY}/${key}`),
  };
  Object.defineProperty(window, "localStorage", { value: own });

  /** @param {unknown} error */
  const tell = (error) => {
    if (!(error instanceof Error)) return;
    const stack = error.stack ?? "";
    const detail = stack.includes(error.message) ? stack : `${error}\n${stack}`;
    parent.dispatchEvent(new CustomEvent("boardfault", { detail: `In the board:\n${detail}` }));
  };
  // The client catches a board's exception, warns of it, and draws a plain board instead.
  const { warn } = console;
  console.warn = (...parts) => {
    warn(...parts);
    parts.forEach(tell);
  };
  addEventListener("error", ({ error }) => tell(error));
}

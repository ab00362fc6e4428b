// The author's page. It keeps asking the workbench what to show, and so follows a reload by itself.

import { Frames } from "./frames.js";
import { dealFields, moveRows, seatButtons, stateRows } from "./panels.js";

/** @typedef {import("./panels.js").Data} Data */

const ASK_MS = 150;
const SILENCE_MS = 8000;
// Long enough to see what a move did, before a bot answers it or the page turns to another seat.
const PAUSE_MS = 500;

/** @param {string} id */
const byId = (id) => /** @type {HTMLInputElement} */ (document.getElementById(id));
const frames = new Frames(byId("frames"));

/** @type {{viewer: import("./frames.js").Viewer, follow: boolean, bots: boolean, panel: boolean}} */
const choices = {
  viewer: 0,
  follow: true,
  bots: false,
  panel: true,
  ...JSON.parse(sessionStorage.getItem("tableside-dev") ?? "{}"),
};
/** @type {Data} */
let shown = { fault: "", notices: [], deal: { seats: 0 }, line: [], made: 0 };
let version = "";
let boardFault = "";
let pause = 0;
/** @type {Map<string, string>} What each part was last drawn from. */
const drawnFrom = new Map();

/** @param {Data} command */
async function send(command) {
  const query = new URLSearchParams({ command: JSON.stringify(command) });
  const response = await fetch(`dev/do?${query}`, { method: "POST" }).catch(() => null);
  if (!response?.ok)
    byId("notices").textContent = (await response?.text()) ?? "That was not done. Try again.";
}

// These two note what was asked for at once, so that a quick second click builds on the first.

/** @param {number} moves */
function goTo(moves) {
  shown.made = Math.max(0, Math.min(moves, shown.line.length));
  send({ type: "go_to", moves: shown.made });
}

/** @param {Data} changes */
const redeal = (changes) => send({ type: "deal", deal: Object.assign(shown.deal, changes) });

/** @param {Partial<typeof choices>} changes */
function choose(changes) {
  sessionStorage.setItem("tableside-dev", JSON.stringify(Object.assign(choices, changes)));
  draw();
}

/** Leave a part alone unless it has changed, so that it keeps what is being typed or selected.
 * @param {string} id @param {unknown} from @param {() => (Node | string)[]} build */
function fill(id, from, build) {
  if (drawnFrom.get(id) === JSON.stringify(from)) return;
  const focused = document.activeElement?.id;
  byId(id).replaceChildren(...build());
  drawnFrom.set(id, JSON.stringify(from));
  if (focused) byId(focused)?.focus();
}

function draw() {
  const { game, deal, table, line, made } = shown;
  if (game && Number(choices.viewer) >= deal.seats) choices.viewer = 0;
  const { viewer } = choices;
  const hasStarted = Boolean(table) && table.status !== "open";
  document.title = game ? `${game.title} · tableside dev` : "tableside dev";
  frames.show(hasStarted ? table.code : "", viewer);
  fill("seats", [deal.seats, table?.waiting, viewer], () =>
    seatButtons(shown, viewer, (chosen) => choose({ viewer: chosen })),
  );
  fill("fields", [game, deal, table?.teams, table?.is_timed], () => dealFields(shown, redeal));
  const state = table?.state ?? {};
  fill("state", state, () => stateRows(state, JSON.parse(drawnFrom.get("state") ?? "{}")));
  fill("moves", [line, made], () => moveRows(shown, goTo));
  const fault = shown.fault || boardFault;
  byId("fault").hidden = !fault;
  if (byId("traceback").textContent !== fault) {
    byId("traceback").textContent = fault;
    byId("traceback").scrollTop = shown.fault ? byId("traceback").scrollHeight : 0;
  }
  byId("dismiss").hidden = !hasStarted;
  const progress = `Move ${made}${line.length > made ? ` of ${line.length}` : ""}.`;
  byId("progress").textContent = hasStarted ? progress : "";
  byId("notices").textContent = shown.notices.join(" ");
  byId("follow").checked = choices.follow && !choices.bots;
  byId("follow").disabled = byId("bots").checked = choices.bots;
  byId("bot").disabled = seatForABot() === undefined;
  byId("back").disabled = !made;
  byId("forward").disabled = !hasStarted || made >= line.length;
  byId("again").disabled = byId("reseed").disabled = !game;
  byId("panel").hidden = !choices.panel;
  byId("fold").setAttribute("aria-expanded", `${choices.panel}`);
}

/** @returns {number | undefined} */
function seatForABot() {
  const { table } = shown;
  return table?.asked.includes(choices.viewer) ? Number(choices.viewer) : table?.waiting[0];
}

/** Let a bot move, or turn to whoever is to move. @param {number} delay */
function goOn(delay) {
  clearTimeout(pause);
  pause = setTimeout(() => {
    /** @type {number[]} */
    const waiting = shown.table?.waiting ?? [];
    const other = waiting.find((seat) => seat !== choices.viewer);
    if (other === undefined || shown.fault) return;
    if (choices.bots) {
      // Moves that lie ahead are the author's to give up, by making another.
      if (shown.made >= shown.line.length) send({ type: "bot", seat: other, version });
    } else if (choices.follow && choices.viewer !== "watcher" && !waiting.includes(choices.viewer))
      choose({ viewer: other });
  }, delay);
}

/** With bots on, a step goes from one of this seat's own decisions to the next.
 * @param {1 | -1} way */
function step(way) {
  let moves = shown.made + way;
  const isABots = () => shown.line[moves] && shown.line[moves].seat !== choices.viewer;
  while (choices.bots && choices.viewer !== "watcher" && moves > 0 && isABots()) moves += way;
  goTo(moves);
}

async function ask() {
  const silence = setTimeout(() => {
    byId("notices").textContent = "No answer. If the game's code is in a loop, save a fix.";
  }, SILENCE_MS);
  try {
    const response = await fetch(`dev/shown?known=${version}`);
    if (response.status === 200) {
      const before = shown;
      shown = await response.json();
      version = response.headers.get("Version") ?? "";
      if (shown.table?.code !== before.table?.code) boardFault = "";
      draw();
      // A reload alone must not turn the page away from the seat that is being worked on.
      const isSamePlace = shown.made === before.made && before.game && !choices.bots;
      if (!isSamePlace || `${shown.table?.waiting}` !== `${before.table?.waiting}`) goOn(PAUSE_MS);
    }
  } catch {
    version = "";
    byId("notices").textContent = "Waiting for tableside dev…";
  }
  clearTimeout(silence);
  setTimeout(ask, version ? ASK_MS : 4 * ASK_MS);
}

for (const name of ["follow", "bots"])
  byId(name).onchange = () => {
    choose({ [name]: byId(name).checked });
    goOn(0);
  };
byId("seats").addEventListener("click", () =>
  choices.bots ? goOn(PAUSE_MS) : clearTimeout(pause),
);
byId("bot").onclick = () => send({ type: "bot", seat: seatForABot() });
byId("back").onclick = () => step(-1);
byId("forward").onclick = () => step(1);
byId("fold").onclick = () => choose({ panel: !choices.panel });
byId("deal").onsubmit = (event) => event.preventDefault();
byId("again").onclick = () => redeal({});
byId("reseed").onclick = () => redeal({ seed: `${Math.floor(Math.random() * 1e6)}` });
byId("dismiss").onclick = () => {
  boardFault = "";
  send({ type: "dismiss" });
  draw();
};
addEventListener("boardfault", (event) => {
  boardFault = /** @type {CustomEvent} */ (event).detail;
  draw();
});
draw();
ask();

// The address says which page shows: nothing for the lobby, or `#CODE` for a table. After that may
// come `/watch`, `/tv`, `/replay`, or the number of a seat for someone who has two there. A
// night's code leads to its page or its `/tv`, and `#night` to starting one.

import { Connection, entropy, ignoreRefusal, Refusal } from "./connection/connection.js";
import { Journal } from "./connection/journal.js";
import { MyTables } from "./connection/my-tables.js";
import { NIGHT_CODE_LENGTH, normalCode, secretField } from "./connection/typed.js";
import { linkThisDevice } from "./identity/linking.js";
import { signIn, startAfresh } from "./identity/signing-in.js";
import { LoadedBoard } from "./kit/loading.js";
import { Night } from "./night/night.js";
import { nightPage } from "./night/pages.js";
import { noteResultSeen } from "./pages/listings.js";
import { lobbyPage } from "./pages/lobby.js";
import { replay } from "./pages/replay.js";
import { TablePage } from "./pages/table.js";
import { welcomePage } from "./pages/welcome.js";
import { installWorker, renewPush } from "./remote/web-push.js";
import { explain, language, t } from "./translations/words.js";
import { ask, attempt, toast } from "./ui/dialogs.js";
import { h, render } from "./ui/dom.js";
import { saved } from "./ui/saved.js";
import { applySettings } from "./ui/settings.js";

/** @type {Page | null} */
let page = null;
const journal = new Journal();

const connection = new Connection((message) => {
  if (message.type === "link") showLink();
  // The server no longer knows us, so start afresh.
  if (message.type === "refused") location.reload();
  if (message.type === "signed_out") return startAfresh(connection, message.wasDeleted);
  journal.hear(message, connection.view);
  mine.hear(message);
  night.hear(message);
  if (message.type === "snapshot") journal.recall(connection).then(() => tellPage({}));
  if (message.type === "detached" && page instanceof TablePage) {
    toast(whyDetached(message.reason));
    location.replace(`#${night.view?.code ?? ""}`);
  } else tellPage(message);
});
const night = new Night(connection);
const mine = new MyTables(connection, (hasLost) => tellPage({ type: "my_tables", hasLost }));

/** @param {Data} message */
function tellPage(message) {
  page?.update?.(message);
  showTitle();
}

function showTitle() {
  const count = new Set(mine.waiting.map(({ code }) => code)).size;
  document.title = `${count ? `(${count}) ` : ""}${page?.title ?? "Tableside"}`;
}

function showLink() {
  const banner = document.getElementById("link");
  if (banner)
    render(banner, !connection.online && h("p", {}, t("Reconnecting… Your seat is kept.")));
}

/** @param {string} reason */
function whyDetached(reason) {
  if (reason === "closed") return t("The table has been closed.");
  if (reason === "removed") return t("The host has freed your seat.");
  const wasAskedFor = saved.asked?.startsWith?.(`${normalCode(location.hash)} `);
  return wasAskedFor
    ? t("The seat's own player has taken it back.")
    : t("Your seat is on another device now.");
}

/** @param {Page} next */
function show(next) {
  page?.close?.();
  page = next;
  document.getElementById("page")?.replaceChildren(next.element);
  queueMicrotask(showTitle);
}

/** Say whether it got there. @param {string} table @param {boolean} watching
 * @param {number} [seat] @param {string} [password] @returns {Promise<boolean>} */
async function enter(table, watching, seat, password) {
  try {
    // To open an address is not yet to ask for a seat back: a browser reloads old tabs by itself.
    const joining = { entropy: entropy(), seat, take_back: false };
    await connection.request(watching ? "watch" : "join", {
      table,
      password,
      ...(watching ? {} : joining),
    });
    connection.tablePassword = password;
    return true;
  } catch (error) {
    const code = error instanceof Refusal && error.code;
    if (code === "table_full") {
      toast(t("Every seat is taken, so you are watching."));
      return enter(table, true, undefined, password);
    }
    if (!code) throw error;
    if (code !== "wrong_password") {
      toast(explain(/** @type {Refusal} */ (error)));
      return false;
    }
    const problem = password ? t("That is not the password.") : "";
    const typed = await ask(t("This table's password"), "password", problem);
    return typed !== null && enter(table, watching, seat, typed);
  }
}

async function goWhereTheAddressSays() {
  const [typed, mode] = location.hash.slice(1).split("/");
  const code = normalCode(typed);
  const watching = mode === "watch" || mode === "tv";
  const seat = /^\d$/.test(mode) ? Number(mode) : undefined;
  page?.leave?.();
  if (secretField(code)) {
    // It is as good as a password, so it stays neither in the address nor behind the Back button.
    history.replaceState(null, "", "#");
    await goWhereTheAddressSays();
    // Not awaited, since it may ask for another page.
    attempt(() => linkThisDevice(connection, code));
    return;
  }
  const needsWelcome = () => mode !== "tv" && (!saved.name || saved.farewell);
  if (!needsWelcome()) await signIn(connection);
  // Signing in may have found that this device was signed out.
  if (needsWelcome()) return show(welcomePage(connection));
  renewPush(connection);
  if (!code) {
    await connection.request("detach");
    return show(await lobbyPage(connection, mine, night));
  }
  if (code === "NIGHT" || code.length === NIGHT_CODE_LENGTH) {
    await connection.request("detach");
    const next = await nightPage(night, code, mode, journal);
    return next ? show(next) : location.replace("#");
  }
  const here = connection.view;
  const isInPlace = (here?.you === null) === watching && (seat ?? here?.you) === here?.you;
  const thereAlready = here?.table.code === code && isInPlace;
  connection.wantsASeat = !watching;
  if (!thereAlready && !(await enter(code, watching, seat))) {
    location.replace("#");
    return;
  }
  const table = connection.view?.table;
  if (!table) return;
  if (table.night) await night.attend(table.night, mode === "tv").catch(ignoreRefusal);
  const asked = { game: table.game, table: table.code, lang: language() };
  const [described, { games }] = await Promise.all([
    connection.request("describe", asked),
    connection.request("games", { lang: language() }),
    // The server says nothing of the table that a connection is at, such as the last one.
    mine.refresh(),
  ]);
  const game = games.find((/** @type {Data} */ each) => each.id === table.game);
  const board = await new LoadedBoard().load(described.board);
  if (!connection.view) return board.unload();
  show(new TablePage(connection, journal, mine, board, game, described, mode === "tv"));
  if (table.slow && table.result) noteResultSeen(code);
  if (mode === "replay" && table.status !== "open")
    attempt(() => replay(connection, described, board));
}

// One at a time, so that a slow page can't land on top of a later one.
let routing = Promise.resolve(true);
function route() {
  routing = routing.then(() => attempt(goWhereTheAddressSays));
}

applySettings();
installWorker();
for (const type of ["hashchange", "languagechange", "playerchange"]) addEventListener(type, route);
route();

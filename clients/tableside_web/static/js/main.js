// The address says which page shows: nothing for the lobby, or `#CODE` for a table. After that may
// come `/watch`, `/tv`, `/replay`, or the number of a seat for someone who has two there. A
// night's code leads to its page or its `/tv`, and `#night` to starting one.

import { ignoreRefusal } from "../sdk/refusal.js";
import { announceAddress } from "./address/announcing.js";
import { showLink } from "./address/banner.js";
import { moveIn, takeLuggage } from "./address/moving.js";
import { Player } from "./connection/player.js";
import { NIGHT_CODE_LENGTH, normalCode, secretField } from "./connection/typed.js";
import { linkThisDevice } from "./identity/linking.js";
import { signIn, startAfresh } from "./identity/signing-in.js";
import { LoadedBoard } from "./kit/loading.js";
import { Night } from "./night/night.js";
import { nightPage } from "./night/pages.js";
import { enter, whyDetached } from "./pages/entering.js";
import { noteResultSeen } from "./pages/listings.js";
import { lobbyPage } from "./pages/lobby.js";
import { replay } from "./pages/replay.js";
import { TablePage } from "./pages/table.js";
import { welcomePage } from "./pages/welcome.js";
import { installWorker, renewPush } from "./remote/web-push.js";
import { Curtain } from "./sharing/curtain.js";
import { Sharing } from "./sharing/sharing.js";
import { language } from "./translations/words.js";
import { attempt, dismissAll, toast } from "./ui/dialogs.js";
import { makeRoomForKeyboard } from "./ui/keyboard.js";
import { saved } from "./ui/saved.js";
import { applySettings } from "./ui/settings.js";

/** @type {Page | null} */
let page = null;

/** @type {Player} */
const owner = new Player((message) => {
  if (message.type === "link") showLink(connection);
  // The server no longer knows us, so start afresh.
  if (message.type === "refused") location.reload();
  if (message.type === "signed_out") return startAfresh(connection, message.wasDeleted);
  if (message.type === "address") announceAddress(connection, night);
  night.hear(message);
  sharing.hear(owner, message);
  if (message.type === "detached" && (page instanceof TablePage || page instanceof Curtain)) {
    toast(whyDetached(message));
    goHome();
  } else tellPage(owner, message);
});
const { connection, journal, mine } = owner;
const night = new Night(connection);
const sharing = new Sharing(owner, night, {
  tell: tellPage,
  cover() {
    page?.leave?.();
    dismissAll();
    show(new Curtain(sharing));
  },
  uncover: route,
});

/** A page hears only the player whom it is for. @param {Player} from @param {Data} message */
function tellPage(from, message) {
  const listensTo = page instanceof TablePage ? page.connection : connection;
  if (from.connection === listensTo) page?.update?.(message);
  else if (page instanceof Curtain || ["snapshot", "detached", "address"].includes(message.type))
    page?.update?.({});
  showTitle();
}

function showTitle() {
  const count = new Set(mine.waiting.map(({ code }) => code)).size;
  document.title = `${count ? `(${count}) ` : ""}${page?.title ?? "Tableside"}`;
}

/** Leave a table that won't have us, for the night if there is one. A TV stays a TV. */
function goHome() {
  const mode = location.hash.endsWith("/tv") ? "/tv" : "";
  location.replace(night.view ? `#${night.view.code}${mode}` : "#");
}

async function getUp() {
  await connection.request("detach");
  await sharing.follow(null);
}

/** @param {Page} next */
function show(next) {
  page?.close?.();
  page = next;
  document.getElementById("page")?.replaceChildren(next.element);
  queueMicrotask(showTitle);
}

async function goWhereTheAddressSays() {
  const [typed, mode] = location.hash.slice(1).split("/");
  const code = normalCode(typed);
  const watching = mode === "watch" || mode === "tv";
  const seat = /^\d\d?$/.test(mode) ? Number(mode) : undefined;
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
    await getUp();
    return show(await lobbyPage(connection, mine, night));
  }
  if (code === "NIGHT" || code.length === NIGHT_CODE_LENGTH) {
    await getUp();
    const next = await nightPage(night, code, mode, journal);
    return next ? show(next) : location.replace("#");
  }
  const here = connection.view;
  const isInPlace = (here?.you === null) === watching && (seat ?? here?.you) === here?.you;
  const thereAlready = here?.table.code === code && isInPlace;
  // A rematch keeps its table's password.
  const password = here?.table.rematch === code ? connection.tablePassword : undefined;
  connection.wantsASeat = !watching;
  if (!thereAlready && !(await enter(connection, code, watching, seat, password))) return goHome();
  await showTable(mode, watching);
}

/** @param {string | undefined} mode @param {boolean} watching */
async function showTable(mode, watching) {
  const table = connection.view?.table;
  if (!table) return;
  if (table.night) {
    // A seat that an organiser gives is an invitation, which no reconnect may accept.
    connection.wantsASeat &&= Boolean(saved.asked?.startsWith?.(`${table.code} `));
    await night.attend(table.night, mode === "tv").catch(ignoreRefusal);
  }
  await sharing.follow(watching ? null : table);
  const asked = { game: table.game, table: table.code, lang: language() };
  const [described, { games }] = await Promise.all([
    connection.request("describe", asked),
    connection.request("games", { lang: language() }),
    // The server says nothing of the table that a connection is at, such as the last one.
    mine.refresh(),
  ]);
  const game = games.find((/** @type {Data} */ each) => each.id === table.game);
  const board = await new LoadedBoard().load(described.board);
  const { looker } = sharing;
  if (!connection.view || !looker) {
    board.unload();
    if (connection.view) show(new Curtain(sharing));
    return;
  }
  show(
    new TablePage(
      looker.connection,
      looker.journal,
      looker.mine,
      board,
      game,
      described,
      mode === "tv",
      looker === owner ? night : null,
      watching ? null : sharing,
    ),
  );
  if (table.slow && table.result) noteResultSeen(table.code);
  if (mode === "replay" && table.status !== "open")
    attempt(() => replay(looker.connection, described, board));
}

const luggage = takeLuggage();
// One at a time, so that a slow page can't land on top of a later one.
let routing = attempt(() => luggage && moveIn(connection, luggage));
function route() {
  routing = routing.then(() => attempt(goWhereTheAddressSays));
}

applySettings();
makeRoomForKeyboard();
installWorker();
for (const type of ["hashchange", "languagechange", "playerchange"]) addEventListener(type, route);
route();

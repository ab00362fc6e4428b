// The address says which page shows: nothing for the lobby, `#CODE`, `#CODE/watch` or `#CODE/tv`.

import { Connection, entropy, Refusal } from "./connection/connection.js";
import { Journal } from "./connection/journal.js";
import { normalCode, tidyName } from "./connection/typed.js";
import { LoadedBoard } from "./kit/loading.js";
import { lobbyPage } from "./pages/lobby.js";
import { TablePage } from "./pages/table.js";
import { explain, language, t } from "./translations/words.js";
import { ask, attempt, form, textBox, toast } from "./ui/dialogs.js";
import { build, button, h, render } from "./ui/dom.js";
import { save, saved } from "./ui/saved.js";
import { applySettings, otherLanguage, topBar } from "./ui/settings.js";

/** @type {Page | null} */
let page = null;
let signedIn = false;
const journal = new Journal();

const connection = new Connection((message) => {
  if (message.type === "link") showLink();
  // The server no longer knows us, so start afresh.
  if (message.type === "refused") location.reload();
  journal.hear(message, connection.view);
  if (message.type === "snapshot") journal.recall(connection).then(() => page?.update?.({}));
  if (message.type === "detached") {
    toast(whyDetached(message.reason));
    location.replace("#");
  } else page?.update?.(message);
});

function showLink() {
  const banner = document.getElementById("link");
  if (banner)
    render(banner, !connection.online && h("p", {}, t("Reconnecting… Your seat is kept.")));
}

/** @param {string} reason */
function whyDetached(reason) {
  if (reason === "closed") return t("The table has been closed.");
  return reason === "removed"
    ? t("The host has freed your seat.")
    : t("Your seat is on another device now.");
}

/** @param {Page} next */
function show(next) {
  page?.close?.();
  page = next;
  document.getElementById("page")?.replaceChildren(next.element);
}

/** @returns {Page} */
function welcomePage() {
  const name = textBox(t("Your name"), { required: true, maxlength: 32, autocomplete: "nickname" });
  const enter = () => {
    save({ name: tidyName(name.value) });
    route();
  };
  const hero = h(
    "main.welcome",
    {},
    h("img", { src: "icon.svg", alt: "" }),
    h("h2", {}, t("Your name")),
    form(enter, t("Play"), name),
  );
  setTimeout(() => name.focus());
  return {
    element: build(h(".page", {}, topBar("Tableside", button(...otherLanguage(), "quiet")), hero)),
  };
}

/** Saved tokens are tried newest first, since one address may have served several hosts. */
async function signIn() {
  while (!signedIn) {
    const { tokens } = saved;
    for (const token of [...tokens, undefined]) {
      try {
        await connection.open({ name: saved.name || "TV", token, password: saved.password });
        if (!token) save({ tokens: [connection.greeted.token, ...tokens] });
        signedIn = true;
        return;
      } catch (error) {
        if (!(error instanceof Refusal && error.code === "unauthorized")) throw error;
      }
    }
    const problem = saved.password ? t("That is not the password.") : "";
    save({ password: await ask(t("This server needs its password"), "password", problem) });
  }
}

/** Say whether it got there. @param {string} table @param {boolean} watching
 * @param {string} [password] @returns {Promise<boolean>} */
async function enter(table, watching, password) {
  try {
    if (watching) await connection.request("watch", { table, password });
    else await connection.request("join", { table, password, entropy: entropy() });
    connection.tablePassword = password;
    return true;
  } catch (error) {
    const code = error instanceof Refusal && error.code;
    if (code === "table_full") {
      toast(t("Every seat is taken, so you are watching."));
      return enter(table, true, password);
    }
    if (!code) throw error;
    if (code !== "wrong_password") {
      toast(explain(/** @type {Refusal} */ (error)));
      return false;
    }
    const problem = password ? t("That is not the password.") : "";
    const typed = await ask(t("This table's password"), "password", problem);
    return typed !== null && enter(table, watching, typed);
  }
}

async function goWhereTheAddressSays() {
  const [typed, mode] = location.hash.slice(1).split("/");
  const code = normalCode(typed);
  if (!saved.name && mode !== "tv") return show(welcomePage());
  await signIn();
  const here = connection.view;
  const thereAlready = here?.table.code === code && (here?.you === null) === Boolean(mode);
  if (!code) {
    await connection.request("detach");
    return show(await lobbyPage(connection));
  }
  if (!thereAlready && !(await enter(code, Boolean(mode)))) {
    location.replace("#");
    return;
  }
  const table = connection.view?.table;
  if (!table) return;
  const asked = { game: table.game, table: table.code, lang: language() };
  const [described, { games }] = await Promise.all([
    connection.request("describe", asked),
    connection.request("games", { lang: language() }),
  ]);
  const game = games.find((/** @type {Data} */ each) => each.id === table.game);
  const board = await new LoadedBoard().load(described.board);
  if (!connection.view) return board.unload();
  show(new TablePage(connection, journal, board, game, described, mode === "tv"));
}

// One at a time, so that a slow page can't land on top of a later one.
let routing = Promise.resolve(true);
function route() {
  routing = routing.then(() => attempt(goWhereTheAddressSays));
}

applySettings();
addEventListener("hashchange", route);
addEventListener("languagechange", route);
route();

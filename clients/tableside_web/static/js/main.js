// The address says which page shows: nothing for the lobby, `#CODE`, `#CODE/watch` or `#CODE/tv`.

import { Connection, entropy, Refusal } from "./connection.js";
import { ask, attempt, form, textBox, toast } from "./dialogs.js";
import { button, h, redraw } from "./dom.js";
import { lobbyPage } from "./lobby.js";
import { save, saved } from "./saved.js";
import { applySettings, otherLanguage, topBar } from "./settings.js";
import { TablePage } from "./table.js";
import { TableLog } from "./table-log.js";
import { normalCode, tidyName } from "./typed.js";
import { language, t } from "./words.js";

/** @type {Page | null} */
let page = null;
let signedIn = false;
const log = new TableLog();

const connection = new Connection((message) => {
  if (message.type === "link") showLink();
  // The server no longer knows us, so start afresh.
  if (message.type === "refused") location.reload();
  log.hear(message, connection.view);
  if (message.type === "snapshot") {
    // The log can do without it, if it fails.
    log.recall(connection, message.seq).then(
      () => page?.update?.({}),
      () => {},
    );
  }
  if (message.type === "detached") {
    toast(whyDetached(message.reason));
    location.replace("#");
  } else page?.update?.(message);
});

function showLink() {
  const banner = document.getElementById("link");
  if (banner)
    redraw(banner, !connection.online && h("p", {}, t("Reconnecting… Your seat is kept.")));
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
  );
  hero.append(form(enter, t("Play"), name));
  setTimeout(() => name.focus());
  return {
    element: h(".page", {}, topBar("Tableside", button(...otherLanguage(), "quiet")), hero),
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
    save({ password: await ask(t("This server needs its password"), "password") });
  }
}

/** @param {string} table @param {boolean} watching @param {string} [password] */
async function enter(table, watching, password) {
  try {
    if (watching) await connection.request("watch", { table, password });
    else await connection.request("join", { table, password, entropy: entropy() });
    connection.tablePassword = password;
  } catch (error) {
    const code = error instanceof Refusal && error.code;
    if (code === "table_full") {
      toast(t("Every seat is taken, so you are watching."));
      return enter(table, true, password);
    }
    const question = password ? t("That is not the password.") : t("This table's password");
    const typed = code === "wrong_password" && (await ask(question, "password"));
    if (!typed) throw error;
    return enter(table, watching, typed);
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
  if (!thereAlready && !(await attempt(() => enter(code, Boolean(mode))))) {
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
  if (connection.view) show(new TablePage(connection, log, game, described, mode === "tv"));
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

// The rules: a player aid, every rule, all that is in this table's pack, and what the icons mean.

import { art } from "../kit/art.js";
import { icon } from "../kit/icons.js";
import { t } from "../translations/words.js";
import { dialog } from "../ui/dialogs.js";
import { button, h } from "../ui/dom.js";

/** A game's own text comes first, since it may give a shared icon a narrower meaning.
 * @param {TableScene} scene @param {string} name */
export function iconLabel(scene, name) {
  /** @type {Record<string, string>} */
  const shared = { star: t("Points"), cards: t("Cards"), die: t("A die"), flag: t("A marker") };
  return scene.say(`icon.${name}`) || shared[name];
}

/** @param {TableScene} scene @param {Board} board @param {string[]} names */
export function legend(scene, board, names) {
  const draw = (/** @type {string} */ name) =>
    (board.icons?.names.includes(name) ? board.icons : icon)(name);
  const labelled = [...new Set(names)].filter((name) => iconLabel(scene, name));
  const items = labelled.map((name) => h("li", {}, draw(name), iconLabel(scene, name)));
  return items.length > 0 && h("ul.legend", {}, items);
}

/** @param {string} text Such as "Draw: take two cards.", whose first words then stand out. */
function withLead(text) {
  const [, name = "", rest] = /^([^:：.。]{1,24}[:：])?(.*)$/s.exec(text) ?? [];
  return [name && h("b", {}, name), rest];
}

/** @param {Board} board @param {Data} entry @param {boolean} isSought */
function entryLine({ icons }, { name, text, pictures }, isSought) {
  const drawn = pictures.flatMap(
    (/** @type {string} */ it) => art(it) ?? (icons?.names.includes(it) ? icons(it) : []),
  );
  return h(
    "li.entry",
    { class: isSought ? "sought" : "" },
    drawn.length > 0 && h("span.pictures", {}, drawn),
    h("p", {}, name ? [h("b.name", {}, name), text] : withLead(text)),
  );
}

/** @param {TableScene} scene @param {Board} board @param {string} [sought] An entry to open at. */
export function showRules(scene, board, sought) {
  const aid = Object.entries(scene.texts.templates).filter(([key]) => key.startsWith("help."));
  const chapters = scene.rulebook.map(({ title, entries }) => {
    const lines = entries.map((/** @type {Data} */ it) => entryLine(board, it, it.id === sought));
    return { title, content: /** @type {Child} */ (h("ul.entries", {}, lines)) };
  });
  const icons = board.icons && legend(scene, board, ["star", ...board.icons.names]);
  if (icons) chapters.push({ title: t("Icons"), content: icons });

  /** @param {string} selector @param {ScrollLogicalPosition} block */
  const scrollTo = (selector, block) =>
    document.querySelector(`dialog.rules ${selector}`)?.scrollIntoView({ block });
  const contents = chapters.map(({ title }, number) =>
    button(title, () => scrollTo(`[data-chapter="${number}"]`, "start")),
  );
  const closed = dialog(
    t("Rules"),
    () => [
      h(
        "section.aid",
        { "aria-label": t("In short") },
        aid.map(([, text]) => h("p", {}, withLead(text))),
      ),
      contents.length > 1 && h("nav.row", { "aria-label": t("Contents") }, contents),
      chapters.map(({ title, content }, number) =>
        h("section", { "data-chapter": number }, h("h3", {}, title), content),
      ),
    ],
    "rules",
  );
  scrollTo(".sought", "center");
  return closed;
}

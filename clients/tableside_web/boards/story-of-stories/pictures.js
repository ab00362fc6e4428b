import { art, h, iconSet, svg } from "../../kit.js";

export const icons = iconSet({ matches: "m5 12.5 5 5.5 9-11-9 11z" });

/** How many Latin letters fit across the narrowest card. */
const LETTERS = 5.6;

/** A card's picture above its name, which is condensed if it is long.
 * @param {string} kind @param {string} name */
export function face(kind, name) {
  const width = [...name].reduce((sum, letter) => sum + (letter > "\u2e80" ? 1.7 : 1), 0);
  const vars = { squeeze: Math.min(1, LETTERS / width).toFixed(2) };
  const label = h("span.ribbon", {}, h("span.name", { vars }, name));
  return h("span.face", {}, art(kind, "notebook"), label);
}

/** The wide view of which a land's picture is the right half. @param {string} season */
export const landscape = (season) =>
  svg(
    "svg",
    {
      class: "landscape",
      viewBox: "-48 0 96 48",
      preserveAspectRatio: "xMidYMax",
      "aria-hidden": "true",
    },
    svg("use", { href: `#part-${season}` }),
  );

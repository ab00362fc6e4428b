// The language, the theme, the sound, tips and confirming, and the menu that holds them.

import { language, t } from "../translations/words.js";
import { pick } from "./dialogs.js";
import { h } from "./dom.js";
import { save, saved } from "./saved.js";

const systemIsDark = matchMedia("(prefers-color-scheme: dark)");
const isDark = () => (saved.theme ? saved.theme === "dark" : systemIsDark.matches);

export function applySettings() {
  document.documentElement.lang = language();
  document.documentElement.dataset.theme = isDark() ? "dark" : "light";
}
systemIsDark.addEventListener("change", applySettings);

/** @param {Data} changes */
function change(changes) {
  save(changes);
  applySettings();
  if (changes.lang) dispatchEvent(new Event("languagechange"));
}

/** Each language is offered in its own words. @returns {[string, () => void]} */
export function otherLanguage() {
  const [label, lang] = language() === "ja" ? ["English", "en"] : ["日本語", "ja"];
  return [label, () => change({ lang })];
}

/** @returns {[string, () => unknown][]} */
export function settings() {
  return [
    otherLanguage(),
    [
      isDark() ? t("Light colours") : t("Dark colours"),
      () => change({ theme: isDark() ? "light" : "dark" }),
    ],
    [
      saved.muted ? t("Turn the sound on") : t("Turn the sound off"),
      () => change({ muted: !saved.muted }),
    ],
  ];
}

/** @returns {[string, () => unknown][]} */
export function tableSettings() {
  const label = saved.hasty ? t("Ask before final moves") : t("Don't ask before final moves");
  return [
    [
      saved.noTips ? t("Turn tips on") : t("Turn tips off"),
      () => change({ noTips: !saved.noTips, tipsSeen: [] }),
    ],
    [label, () => change({ hasty: !saved.hasty })],
  ];
}

/** @param {[string, () => unknown][]} entries */
export async function openMenu(entries) {
  (await pick(t("Menu"), entries))?.();
}

/** @param {string} title @param {Child[]} buttons */
export function topBar(title, ...buttons) {
  return h("header.top", {}, h("h1", {}, title), buttons);
}

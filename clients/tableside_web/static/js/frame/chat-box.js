// Where a line of chat is typed, for everyone or for one's own team.

import { oneLine } from "../connection/typed.js";
import { icon } from "../kit/icons.js";
import { teamName, teamOf } from "../teams/teams.js";
import { t } from "../translations/words.js";
import { attempt, form, textBox } from "../ui/dialogs.js";
import { build, h, render } from "../ui/dom.js";

/** @param {TableScene} scene @param {string} team */
export const onlyFor = (scene, team) => [
  icon("lock"),
  t("{team} only", { team: teamName(scene.texts, team) }),
];

export class ChatBox {
  element = build(h(".chat-box"));
  #input = textBox(t("Say something"), { maxlength: 500, required: true });
  /** @type {string | undefined} Only the player changes it, even if they lose their seat. */
  #audience;

  /** @param {Connection} connection */
  constructor(connection) {
    this.connection = connection;
  }

  /** @param {TableScene} scene */
  draw(scene) {
    const chosen = this.#audience;
    const team = (scene.public && teamOf(scene.table, scene.you)) || chosen;
    /** @param {string | undefined} audience @param {Child} label */
    const choice = (audience, label) => {
      const onclick = () => {
        this.#audience = audience;
        this.draw(scene);
      };
      const pressed = String(Boolean(audience) === Boolean(chosen));
      return h("button.button", { type: "button", "aria-pressed": pressed, onclick }, label);
    };
    const usual = team ? t("Everyone will read this") : t("Say something");
    this.#input.placeholder = chosen ? t("Only your team will read this") : usual;
    this.element.classList.toggle("for-team", Boolean(chosen));
    render(
      this.element,
      team &&
        h(
          ".audience",
          { role: "group", "aria-label": t("Who will read it"), "data-repeats": true },
          choice(undefined, t("To everyone")),
          choice(team, onlyFor(scene, team)),
        ),
      form(() => this.#send(), t("Send"), this.#input),
    );
  }

  async #send() {
    const box = this.#input;
    if (box.readOnly) return;
    box.readOnly = true;
    // Cleared only once it has been stored, so that a refusal loses nothing.
    const line = { text: oneLine(box.value), team: this.#audience ? true : undefined };
    if (!line.text || (await attempt(() => this.connection.request("chat", line)))) box.value = "";
    box.readOnly = false;
  }
}

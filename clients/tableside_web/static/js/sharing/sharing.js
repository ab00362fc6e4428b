// Two people on one device. Both stay connected, and the page is only ever built from one's view.

import { ignoreRefusal } from "../../sdk/refusal.js";
import { isolated } from "../connection/typed.js";
import { seatNames, t } from "../translations/words.js";
import { confirmFirst, toast } from "../ui/dialogs.js";
import { button } from "../ui/dom.js";
import { save, saved } from "../ui/saved.js";
import { Partner } from "./partner.js";
import { askWhoShares, findSeat, seatsOnOffer, tellOfNoSeat } from "./seating.js";
import { urgency } from "./urgency.js";

// The mover has this long to see the outcome and to undo, counted from their last touch.
const LINGER_MS = 5000;
// A card or a dialog that is being read gets this many more such spells.
const SPELLS_TO_READ = 3;
const SEATINGS = ["joined", "joined_late", "seat_taken_over", "seat_given_by_organiser"];

/** @typedef {object} Screen
 * @property {(from: Player, message: Data) => void} tell
 * @property {() => void} cover Put the curtain in the table's place, at once.
 * @property {() => void} uncover Show the table as `looker` sees it. */

export class Sharing {
  /** @type {Partner | null} */ #partner = null;
  /** @type {Player | null} Whose view is shown. It is null behind the curtain. */ looker;
  /** @type {Player | null} Who was offered the device by hand. */ #offeredTo = null;
  /** @type {string | undefined} The table that the page is for. */ #code;
  #wasOpen = false;
  /** Whoever lifts the curtain keeps the device until the table changes. */ #liftedAt = -1;
  #timer = 0;

  /** @param {Player} owner @param {Night} night @param {Screen} screen */
  constructor(owner, night, screen) {
    this.owner = this.looker = owner;
    this.night = night;
    this.screen = screen;
    for (const type of ["pointerdown", "keydown"])
      addEventListener(type, () => this.#timer && this.#coverSoon(), { capture: true });
  }

  /** Whether both have a seat at the table that is shown. */
  get isOn() {
    return Boolean(this.#partner?.isAt(this.#code));
  }

  /** The one who is not looking. */
  get other() {
    if (!this.isOn) return null;
    return this.looker === this.owner ? this.#partner : this.owner;
  }

  /** Those at this device, with whoever should have it first. @returns {Player[]} */
  get inOrder() {
    if (!this.isOn || !this.#partner) return [this.owner];
    const rank = (/** @type {Player} */ it) => (it === this.#offeredTo ? 3 : this.#urgency(it));
    return [this.owner, this.#partner].sort((one, other) => rank(other) - rank(one));
  }

  /** @param {Player} player */
  nameOf({ connection: { view, held, greeting } }) {
    return seatNames(view?.table.seats ?? [])[view?.you ?? held] ?? isolated(greeting.name);
  }

  /** Bring the partner to the owner's table, or away from any. @param {Data | null} table */
  async follow(table) {
    const isNew = table?.code !== this.#code;
    if (isNew) this.#stopTimer();
    if (table && saved.partner && !this.#partner)
      await this.#connect(saved.partner).catch(ignoreRefusal);
    const connection = this.#partner?.connection;
    if (isNew && connection?.view && connection.view.table.code !== table?.code)
      await connection.request("detach");
    if (table) await this.#resume(table).catch(ignoreRefusal);
    if (!isNew) return;
    [this.#code, this.#wasOpen] = [table?.code, table?.status === "open"];
    [this.#offeredTo, this.#liftedAt] = [null, -1];
    const host =
      this.#wasOpen && this.inOrder.find((it) => it.connection.view?.you === table?.host);
    this.looker = this.isOn && table?.status === "playing" ? null : host || this.owner;
  }

  /** Call it before the page is told. @param {Player} from @param {Data} message */
  hear(from, { type, events = [] }) {
    const table = from.connection.view?.table;
    if (!table || table.code !== this.#code) return;
    const mayBeSeated = events.some((/** @type {Data} */ it) => SEATINGS.includes(it.event));
    if (mayBeSeated || (type === "snapshot" && from === this.#partner))
      this.#resume(table).catch(ignoreRefusal);
    if (from !== this.looker) return;
    // Both may have been watching the waiting room.
    const hasStarted = this.#wasOpen && table.status !== "open";
    this.#wasOpen = table.status === "open";
    if (hasStarted && this.isOn) this.#cover(null);
    else this.#watchTheTurn();
  }

  /** @param {Player} player */
  lift(player) {
    [this.looker, this.#offeredTo, this.#liftedAt] = [player, null, player.connection.seq];
    this.#wasOpen = player.connection.view?.table.status === "open";
    this.screen.uncover();
  }

  /** For the dock, while the table needs the other more. */
  get handOver() {
    const { other } = this;
    if (!other || !this.#isDue) return null;
    const label = t("Pass the device to {name}", { name: this.nameOf(other) });
    return button(label, () => this.#cover(other), "waits next-game");
  }

  /** For the menu, each with whether it is possible. @returns {[unknown, string, () => unknown][]} */
  get commands() {
    const [partner, { other }, owner] = [this.#partner, this, this.owner.connection];
    const { status, slow, lesson } = owner.view?.table ?? {};
    const isPossible = owner.view?.you !== null && status !== "finished" && !slow && !lesson;
    if (!partner) return [[isPossible, t("Share this device"), () => this.#begin()]];
    const name = this.nameOf(partner);
    const pass = t("Pass the device to {name}", { name: this.nameOf(other ?? partner) });
    return [
      [other, pass, () => this.#cover(other)],
      [isPossible && !other, t("Find {name} a seat here", { name }), () => this.#seat(partner)],
      [true, t("Stop sharing this device"), () => this.#stop(partner)],
    ];
  }

  /** @param {{name: string, token?: string}} who */
  async #connect(who) {
    const partner = new Partner((message) => this.#hearPartner(partner, message));
    try {
      await partner.open(this.owner.connection, who);
    } catch (error) {
      partner.connection.close();
      save({ partner: undefined });
      throw error;
    }
    this.#partner = partner;
    return partner;
  }

  /** @param {Partner} partner @param {Data} message */
  #hearPartner(partner, message) {
    if (partner !== this.#partner) return;
    if (["refused", "signed_out"].includes(message.type)) return this.#forget(partner);
    if (message.type === "detached") {
      toast(t("{name} is no longer at this table.", { name: this.nameOf(partner) }));
      if (this.looker === partner) this.#cover(null);
    }
    this.hear(partner, message);
    this.screen.tell(partner, message);
  }

  /** @param {Data} table */
  async #resume(table) {
    const [partner, { view, you }] = [this.#partner, this.night];
    await partner?.resumeAt(table);
    if (!view || view.code !== table.night || !partner?.isAt(table.code)) return;
    // To become an earlier guest again is to take on that guest's settings.
    const isKnown = Object.values(view.guests).some(({ shares }) => shares === you);
    if (!isKnown) await partner.attend(this.night);
  }

  async #begin() {
    const owner = this.owner.connection;
    if (!owner.view?.table.night && !seatsOnOffer(owner).length) return tellOfNoSeat();
    const who = await askWhoShares(owner, this.night);
    if (who) await this.#seat(await this.#connect(who), who.claims);
  }

  /** @param {Partner} partner @param {string} [claims] */
  async #seat(partner, claims) {
    const [owner, { night }] = [this.owner.connection, this];
    const table = owner.view?.table;
    if (table.night) await partner.attend(night, claims);
    const seats = night.view?.tables[table.code]?.seats ?? [];
    if (claims && night.view?.guests[claims])
      toast(t("The organiser has been asked to confirm that it is them."));
    if (claims && seats.some((/** @type {Data | null} */ seat) => seat?.guest === claims)) return;
    await findSeat(partner.connection, owner);
  }

  /** @param {Partner} partner */
  async #stop(partner) {
    const name = this.nameOf(partner);
    const hasSeat = this.isOn && partner.connection.view?.table.status !== "finished";
    const effect = hasSeat
      ? t(
          "{name} gives up their seat. To keep it, they should first choose “Move your seat to another device”.",
          { name },
        )
      : t("{name} will no longer play on this device.", { name });
    if (!(await confirmFirst(t("Stop sharing this device"), effect, t("Stop sharing")))) return;
    await partner.leave();
    this.#forget(partner);
  }

  /** @param {Partner} partner */
  #forget(partner) {
    partner.connection.close();
    this.#partner = null;
    save({ partner: undefined });
    if (this.looker === partner) this.#cover(null);
    else this.screen.tell(this.owner, {});
  }

  /** By the looker's view, which the other's may be a patch behind. @param {Player} player */
  #urgency(player) {
    const table = (this.looker ?? player).connection.view?.table;
    return table ? urgency(table, player.connection.view?.you ?? null) : 0;
  }

  get #isDue() {
    const { looker, other } = this;
    return Boolean(looker && other && this.#urgency(other) > this.#urgency(looker));
  }

  #watchTheTurn() {
    if (!this.#isDue) this.#stopTimer();
    else if (!this.#timer && (this.looker?.connection.seq ?? -1) > this.#liftedAt)
      this.#coverSoon();
  }

  #coverSoon(spells = SPELLS_TO_READ) {
    this.#stopTimer();
    this.#timer = setTimeout(() => {
      const focused = document.activeElement;
      const isTyping = focused instanceof HTMLInputElement && focused.value && !focused.readOnly;
      const isReading = spells > 0 && document.querySelector("dialog[open], .moment");
      if (!this.#isDue) this.#stopTimer();
      else if (isTyping || isReading) this.#coverSoon(spells - 1);
      else this.#cover(null);
    }, LINGER_MS);
  }

  #stopTimer() {
    clearTimeout(this.#timer);
    this.#timer = 0;
  }

  /** @param {Player | null} offeredTo */
  #cover(offeredTo) {
    this.#stopTimer();
    [this.looker, this.#offeredTo] = [null, offeredTo];
    this.screen.cover();
  }
}

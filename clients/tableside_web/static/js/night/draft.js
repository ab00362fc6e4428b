// Tables that are not made yet, and the changes that an organiser can make to them.

/** @typedef {{key: number, game: string, name: string, guests: string[], bots: number,
 *   free: number, level: string, options?: Data}} Sketched */

export class Draft {
  /** @type {Sketched[]} */ tables = [];
  #keys = 0;

  /** @param {Night} night */
  constructor(night) {
    this.night = night;
  }

  /** @param {Data} table As `plan_tables` gives it. */
  add({ game, guests = [], bots, seats, name, level, options }) {
    const taken = guests.length + (bots ?? 0);
    const table = { key: this.#keys++, game, guests, options, name: name ?? "", bots: bots ?? 0 };
    this.tables.push({ ...table, free: (seats ?? taken) - taken, level: level ?? "normal" });
  }

  /** @param {string} guest */
  tableOf(guest) {
    return this.tables.find(({ guests }) => guests.includes(guest));
  }

  /** @param {string} guest @param {Sketched | undefined} to None leaves them out. */
  move(guest, to) {
    const from = this.tableOf(guest);
    if (from) from.guests = from.guests.filter((each) => each !== guest);
    if (!to) return;
    to.guests.push(guest);
    if (to.free) to.free--;
    else if (to.bots) to.bots--;
  }

  /** @param {string} one @param {string} other */
  swap(one, other) {
    const exchanged = (/** @type {string} */ id) => (id === one ? other : id === other ? one : id);
    for (const table of this.tables) table.guests = table.guests.map(exchanged);
  }

  /** Drop whoever can no longer be seated, and fit bots and free seats to each game's size.
   * @param {Set<string>} available */
  fit(available) {
    for (const table of this.tables) {
      const { min_seats, max_seats, bots, programs = [] } = this.night.game(table.game);
      table.guests = table.guests.filter((guest) => available.has(guest));
      const room = Math.max(0, max_seats - table.guests.length);
      table.bots = Math.min(table.bots, room);
      table.free = Math.min(table.free, room - table.bots);
      table[table.guests.length ? "bots" : "free"] += Math.max(0, min_seats - sizeOf(table));
      const isOnOffer = programs.some((/** @type {Data} */ it) => it.name === table.level);
      if (!isOnOffer && !bots.includes(table.level))
        table.level = bots.includes("normal") ? "normal" : bots[bots.length - 1];
    }
  }

  /** @param {Sketched} table */
  isCrowded(table) {
    return table.guests.length > this.night.game(table.game).max_seats;
  }
}

/** @param {Sketched} table */
export const sizeOf = ({ guests, bots, free }) => guests.length + bots + free;

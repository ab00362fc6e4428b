// Asking who will share this device, and finding them a seat.

import { isolated, MAX_NAME, tidyName } from "../connection/typed.js";
import { enter } from "../pages/entering.js";
import { seatNames, t } from "../translations/words.js";
import { dialog, form, pick, textBox, toast } from "../ui/dialogs.js";
import { build, h } from "../ui/dom.js";

const FREE = -1;

/** Those who might have come on a device that has since died, with the absent first.
 * @param {Connection} owner @param {Night} night @returns {[string, Data][]} */
function possibleGuests(owner, { view, you }) {
  const table = owner.view?.table;
  if (!view || view.code !== table.night) return [];
  /** @type {(Data | null)[]} */
  const seats = view.tables[table.code]?.seats ?? [];
  const seatOf = (/** @type {string} */ id) => seats.findIndex((seat) => seat?.guest === id);
  return Object.entries(view.guests)
    .filter(([id, { status }]) => id !== you && !["screen", "banned"].includes(status))
    .filter(([id]) => !owner.connected[seatOf(id)])
    .sort(([one], [other]) => seatOf(other) - seatOf(one));
}

/** @param {Connection} owner @param {Night} night
 * @returns {Promise<{name: string, claims?: string} | null>} */
export function askWhoShares(owner, night) {
  const name = textBox(t("Their name"), {
    required: true,
    maxlength: MAX_NAME,
    pattern: ".*\\S.*",
  });
  const guests = possibleGuests(owner, night);
  const options = [
    h("option", {}, t("No, they have just come")),
    guests.map(([, { label }]) => h("option", {}, t("Yes, as {name}", { name: isolated(label) }))),
  ];
  const before = /** @type {HTMLSelectElement} */ (build(h("select", {}, options)));
  const chosen = () => guests[before.selectedIndex - 1];
  before.addEventListener("change", () => {
    if (chosen()) name.value = chosen()[1].label;
  });
  const fields = h(
    ".fields",
    {},
    guests.length > 0 && h("label", {}, t("Were they at this night on their own device?"), before),
    h("label", {}, t("Their name"), name),
  );
  const about = t("Two of you play on this device. A curtain hides each hand from the other.");
  return dialog(
    t("Share this device"),
    (finish) => [
      h("p", {}, about),
      form(() => finish({ name: tidyName(name.value), claims: chosen()?.[0] }), t("Share"), fields),
    ],
    "sharing",
  );
}

/** The seats that a second player could have. @param {Connection} owner
 * @returns {[string, number][]} */
export function seatsOnOffer({ view, connected }) {
  /** @type {(Data | null)[]} */
  const seats = view?.table.seats ?? [];
  /** @type {[string, number][]} */
  const offers = seats.includes(null) ? [[t("Take a free seat"), FREE]] : [];
  for (const [seat, name] of seatNames(seats).entries())
    if (seats[seat]?.bot === false && !connected[seat] && seat !== view?.you)
      offers.push([t("Ask for {name}'s seat", { name }), seat]);
  return offers;
}

export function tellOfNoSeat() {
  toast(t("There is no seat for them. It must be free, or belong to someone who is away."));
}

/** @param {Connection} partner @param {Connection} owner */
export async function findSeat(partner, owner) {
  const [offers, table] = [seatsOnOffer(owner), owner.view?.table.code];
  if (!offers.length) return tellOfNoSeat();
  const title = t("Where does {name} sit?", { name: isolated(partner.greeting.name) });
  const seat = offers.length === 1 ? offers[0][1] : await pick(title, offers);
  if (seat === null) return;
  const isThere = await enter(partner, table, seat !== FREE, undefined, owner.tablePassword);
  if (isThere && seat !== FREE) await partner.request("propose", { kind: "seat", seat });
}

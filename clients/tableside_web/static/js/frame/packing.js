// Fitting zones on the stage: all at once if they can be read that way, and otherwise in pages.

export const GAP = 4;
export const TABS = { height: 46, width: 74 };
const TITLE = 16;
const MOST_LANES = 4;
// A zone is pulled no further than this out of its own shape, to fill the stage.
const MOST_STRETCH = 1.6;

/** @typedef {{id: string, size: [number, number]}} Sized */
/** @typedef {{id: string, at: number[], size: number[], scale: number}} Box */

/** @param {number[]} numbers */
const sum = (numbers) => numbers.reduce((total, number) => total + number, 0);

/** Every way to deal the zones into lanes. @param {Sized[]} zones @returns {Sized[][][]} */
function dealings(zones) {
  if (!zones.length) return [[]];
  const last = zones[zones.length - 1];
  const ways = dealings(zones.slice(0, -1)).flatMap((lanes) => [
    ...(lanes.length < MOST_LANES ? [[...lanes, [last]]] : []),
    ...lanes.map((_, into) => lanes.map((lane, at) => (at === into ? [...lane, last] : lane))),
  ]);
  // So that a board of very many zones can't stall the page.
  return ways.slice(0, 3000);
}

/** Lanes lie side by side along one axis, with their zones stacked along the other.
 * @param {Sized[][]} lanes @param {number} across 0 for columns, 1 for rows.
 * @param {number[]} room */
function measure(lanes, across, room) {
  const along = 1 - across;
  const widths = lanes.map((lane) => Math.max(...lane.map((zone) => zone.size[across])));
  const lengths = lanes.map((lane) => sum(lane.map((zone) => zone.size[along])));
  const scale = Math.min(
    (room[across] - GAP * (lanes.length - 1)) / sum(widths),
    ...lanes.map((lane, at) => (room[along] - GAP * (lane.length - 1)) / lengths[at]),
  );
  // To be readable comes first. Then large is good, and so are lanes that are evenly filled.
  const evenness = Math.min(...lengths) / Math.max(...lengths);
  const merit = scale < 1 ? scale : 1 + scale * evenness ** 0.2;
  return { lanes, across, along, widths, lengths, scale, merit };
}

/** @param {Sized[]} zones @param {number[]} room @returns {{scale: number, boxes: Box[]}} */
function arrange(zones, room) {
  const ways = dealings(zones).flatMap((lanes) => [0, 1].map((axis) => measure(lanes, axis, room)));
  const best = ways.reduce((one, other) => (other.merit > one.merit + 0.001 ? other : one));
  const { lanes, across, along, widths, lengths, scale } = best;
  const most = MOST_STRETCH * Math.max(scale, 1);
  const [width, length] = [
    Math.min(room[across], most * sum(widths)),
    Math.min(room[along], most * Math.max(...lengths)),
  ];
  const corner = [(room[across] - width) / 2, (room[along] - length) / 2];
  const boxes = lanes.flatMap((lane, index) => {
    const wide = ((width - GAP * (lanes.length - 1)) * widths[index]) / sum(widths);
    const at = [...corner];
    corner[0] += wide + GAP;
    return lane.map(({ id, size: least }) => {
      const long = ((length - GAP * (lane.length - 1)) * least[along]) / lengths[index];
      const size = across ? [long, wide] : [wide, long];
      const own = Math.min(size[0] / least[0], size[1] / least[1], 1.3 * scale);
      const box = { id, at: across ? [at[1], at[0]] : [...at], size, scale: Math.max(own, 1) };
      at[1] += long + GAP;
      return box;
    });
  });
  return { scale, boxes };
}

/** @param {Sized[]} zones @param {number} width @param {number} height
 * @returns {{pages: Box[][], titled: boolean, tabsAtSide: boolean}} */
export function pack(zones, width, height) {
  /** @type {Sized[]} */
  const withTitles = zones.map(({ id, size }) => ({ id, size: [size[0], size[1] + TITLE] }));
  for (const titled of zones.length > 1 ? [true, false] : [false]) {
    const { scale, boxes } = arrange(titled ? withTitles : zones, [width, height]);
    if (scale >= 1 || zones.length === 1) return { pages: [boxes], titled, tabsAtSide: false };
  }
  const tabsAtSide = width > 1.4 * height;
  const room = tabsAtSide ? [width - TABS.width, height] : [width, height - TABS.height];
  /** @type {Sized[][]} */
  const pages = [];
  for (const zone of zones) {
    const last = pages[pages.length - 1];
    if (last && arrange([...last, zone], room).scale >= 1) last.push(zone);
    else pages.push([zone]);
  }
  return { pages: pages.map((page) => arrange(page, room).boxes), titled: false, tabsAtSide };
}

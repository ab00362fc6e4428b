// The small symbols, and the scenery that stretches to fit a tile.

import { iconSet, svg } from "../../kit.js";

/** @param {number} x @param {number} y @param {number} r */
const ring = (x, y, r) => `M${x - r} ${y}a${r} ${r} 0 1 0 ${2 * r} 0a${r} ${r} 0 1 0 ${-2 * r} 0`;

export const picture = iconSet({
  supply: "M12 2c4 6 7 9 7 13a7 7 0 0 1-14 0c0-4 3-7 7-13",
  needs: "M3 3l3 18h12l3-18M4.5 12q4-4 7.5 0t7.5 0L18 21H6z",
  thunder: "M14 2 5 14h6l-1 8 9-12h-6z",
  harvest:
    "M2 12h20l-3 9H5zM4 12a8 9.5 0 0 1 16 0M3.5 16.5h17M9 12l.5 9M15 12l-.5 9M7 12a2.5 3.5 0 0 1 5 0 2.5 3.5 0 0 1 5 0",
  wheat_token: `${ring(12, 12, 11)}M12 5v14M8 7.5l4 3.5 4-3.5M8 12.5l4 3.5 4-3.5`,
  next: "M3 12h17M13 5l7 7-7 7",
  ripens_frost:
    "M12 2v20M3.5 7l17 10M20.5 7l-17 10M9 3.5 12 6M15 3.5 12 6M9 20.5l3-2.5M15 20.5 12 18",
  ripens_sun: `${ring(12, 12, 4.5)}M12 1.5v3M12 19.5v3M1.5 12h3M19.5 12h3M4.5 4.5l2 2M17.5 17.5l2 2M4.5 19.5l2-2M17.5 6.5l2-2`,
  ripens_wind:
    "M2 9h11M13 9a3 3 0 1 0-3-3M2 13h17M19 13a3 3 0 1 0-3-3M2 17h11M13 17a2.5 2.5 0 1 1-2.5 2.5",
  ripens_rain: "M2 13a10 10 0 0 1 20 0zM12 13v6a2.5 2.5 0 0 1-5 0",
});

/** A part of art/field.svg, behind whatever follows it. @param {string} name */
export const scenery = (name) =>
  svg(
    "svg",
    { class: "scenery", "aria-hidden": "true", "data-key": name },
    svg("use", { href: `#part-${name}` }),
  );

// All that a board may import. It is public: see docs/boards.md, and js/kit/types.d.ts.

export { art } from "./js/kit/art.js";
export { icon, iconSet } from "./js/kit/icons.js";
export { anyOrder, map, stat } from "./js/kit/parts.js";
export { h, svg, upTo } from "./js/ui/dom.js";

// The parts of the page that are drawn from what the workbench shows.

/** @typedef {Record<string, any>} Data */
/** @typedef {import("./frames.js").Viewer} Viewer */

/** @param {string} tag @param {Data} properties @param {(Node | string)[]} children */
function make(tag, properties, ...children) {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children);
  return element;
}

/** @param {Data} shown @param {Viewer} current @param {(viewer: Viewer) => void} choose */
export function seatButtons({ deal, table }, current, choose) {
  /** @type {Viewer[]} */
  const viewers = [...Array(deal.seats).keys(), "watcher"];
  return viewers.map((viewer) => {
    const name = viewer === "watcher" ? "Spectator" : `Seat ${viewer}`;
    const isToMove = table?.waiting.includes(viewer);
    const label = deal.seats > 6 && viewer !== "watcher" ? `${viewer}` : name;
    const button = make("button", { id: `seat-${viewer}`, onclick: () => choose(viewer) }, label);
    button.classList.toggle("to-move", Boolean(isToMove));
    button.title = isToMove ? `${name} is to move` : name;
    button.setAttribute("aria-label", name);
    button.setAttribute("aria-pressed", `${viewer === current}`);
    return button;
  });
}

/** @param {string} label @param {any[]} choices @param {unknown} chosen
 * @param {(choice: any) => void} choose */
function menu(label, choices, chosen, choose) {
  const options = choices.map((it) => make("option", { selected: it === chosen }, `${it}`));
  const select = make("select", { id: `field-${label}` }, ...options);
  select.onchange = () => choose(choices[Reflect.get(select, "selectedIndex")]);
  return [make("label", { htmlFor: select.id }, label), select];
}

/** @param {Data} shown @param {(changes: Data) => void} redeal */
export function dealFields({ game, deal, table }, redeal) {
  if (!game) return [];
  const seed = make("input", { id: "seed", value: deal.seed, maxLength: 200 });
  seed.onchange = () => redeal({ seed: Reflect.get(seed, "value") });
  const counts = [...Array(game.max_seats + 1).keys()].slice(game.min_seats);
  /** @type {string[]} */
  const teams = (game.teams.length && table?.teams) || [];
  const clocks = make("input", { id: "clocks", type: "checkbox", checked: deal.clocks });
  clocks.onchange = () => redeal({ clocks: !deal.clocks });
  return [
    make("label", { htmlFor: "seed" }, "Seed"),
    seed,
    ...menu("Seats", counts, deal.seats, (seats) => redeal({ seats, teams: [] })),
    ...Object.entries(game.options).flatMap(([name, option]) =>
      menu(name, option.choices, deal.options[name] ?? option.default, (value) =>
        redeal({ options: { ...deal.options, [name]: value } }),
      ),
    ),
    ...teams.flatMap((team, seat) =>
      menu(`Team of seat ${seat}`, game.teams, team, (chosen) =>
        redeal({ teams: teams.map((it, number) => (number === seat ? chosen : it)) }),
      ),
    ),
    ...(table?.is_timed || deal.clocks
      ? [make("label", { htmlFor: "clocks" }, "Clocks run"), clocks]
      : []),
  ];
}

/** @param {Record<string, string>} state @param {Record<string, string>} before */
export function stateRows(state, before) {
  return Object.entries(state).flatMap(([name, value]) => {
    const className = name in before && before[name] !== value ? "changed" : "";
    return [make("dt", { className }, name), make("dd", { className }, value)];
  });
}

/** @param {Data} shown @param {(moves: number) => void} goTo */
export function moveRows({ line, made }, goTo) {
  return line.map((/** @type {Data} */ { seat, move }, /** @type {number} */ index) => {
    const { action, ...fields } = move;
    const words = Object.entries(fields).map(([name, it]) => `${name}=${JSON.stringify(it)}`);
    const label = [`Seat ${seat}:`, action, ...words].join(" ");
    const button = make("button", { onclick: () => goTo(index + 1) }, label);
    return make("li", { className: index < made ? "" : "ahead" }, button);
  });
}

// Describing elements, and bringing the page into line with a description. Only what differs is
// touched, so focus, scrolling, typing and animations survive. A string is only ever put in as
// text, so no name can become markup.

const SVG = "http://www.w3.org/2000/svg";

/** @type {WeakMap<Node, Sketch>} What each element was last drawn from. */
const drawn = new WeakMap();

/** @param {Child} child @param {(Sketch | Node | string)[]} into */
function flatten(child, into) {
  if (Array.isArray(child)) for (const each of child) flatten(each, into);
  else if (typeof child === "object") child && into.push(child);
  else if (child !== false && child !== undefined && child !== "") into.push(String(child));
  return into;
}

/** @param {string} selector Such as `p.note`. @param {Data} attributes @param {Child[]} children
 * @returns {Sketch} */
export function h(selector, attributes = {}, ...children) {
  const [tag, ...classes] = selector.split(".");
  if (attributes.class) classes.push(attributes.class);
  return {
    tag: tag || "div",
    key: `${selector} ${attributes["data-key"] ?? ""}`,
    attributes: { ...attributes, class: classes.join(" ") || null },
    children: flatten(children, []),
  };
}

/** @param {string} tag @param {Data} attributes @param {Child[]} children @returns {Sketch} */
export const svg = (tag, attributes, ...children) => ({
  ...h(tag, attributes, children),
  isSvg: true,
});

/** @param {string} label @param {(event: Event) => unknown} onclick @param {string} look @param {Data} more */
export function button(label, onclick, look = "", more = {}) {
  const attributes = { type: "button", class: look, "data-key": label, onclick, ...more };
  return h("button.button", attributes, label);
}

/** Make a real element, for the few that are kept and read, such as a text box.
 * @param {Sketch} sketch */
export function build(sketch) {
  const { tag, isSvg } = sketch;
  const element = isSvg ? document.createElementNS(SVG, tag) : document.createElement(tag);
  update(/** @type {HTMLElement} */ (element), sketch);
  return /** @type {HTMLElement} */ (element);
}

/** @param {HTMLElement} element @param {Sketch} sketch */
function update(element, sketch) {
  const before = drawn.get(element);
  if (before === sketch) return;
  drawn.set(element, sketch);
  const [old, now] = [before?.attributes ?? {}, sketch.attributes];
  for (const name in old) if (!(name in now)) set(element, name, null, old[name]);
  for (const name in now) if (now[name] !== old[name]) set(element, name, now[name], old[name]);
  if (sketch.children.length || before?.children.length) place(element, sketch.children);
}

/** @param {HTMLElement} element @param {string} name Also `on<event>`, and `vars` for CSS.
 * @param {any} value @param {any} old */
function set(element, name, value, old) {
  if (name === "vars") {
    for (const key in { ...old, ...value })
      if (value?.[key] !== old?.[key]) element.style.setProperty(`--${key}`, value?.[key] ?? null);
  } else if (name.startsWith("on")) Reflect.set(element, name, value || null);
  else if (value === false || value == null) element.removeAttribute(name);
  else element.setAttribute(name, value === true ? "" : value);
}

/** @param {Element} parent @param {(Sketch | Node | string)[]} children */
function place(parent, children) {
  /** @type {Map<string, ChildNode[]>} */
  const spare = new Map();
  const kept = children.filter((child) => child instanceof Node);
  for (let node = parent.lastChild; node; node = node.previousSibling) {
    const key = drawn.get(node)?.key ?? node.nodeName;
    if (!kept.includes(node)) spare.get(key)?.push(node) ?? spare.set(key, [node]);
  }
  const nodes = children.map((child) => {
    if (child instanceof Node) return child;
    const node = spare.get(typeof child === "string" ? "#text" : child.key)?.pop();
    if (typeof child === "string") {
      if (node && node.nodeValue !== child) node.nodeValue = child;
      return node ?? document.createTextNode(child);
    }
    if (node) update(/** @type {HTMLElement} */ (node), child);
    return node ?? build(child);
  });
  for (const unused of spare.values()) for (const node of unused) node.remove();
  let next = parent.firstChild;
  for (const node of nodes) {
    if (node === next) next = next.nextSibling;
    else parent.insertBefore(node, next);
  }
}

/** @param {Element} region @param {Child[]} children */
export function render(region, ...children) {
  place(region, flatten(children, []));
}

export const prefersStillness = () => matchMedia("(prefers-reduced-motion: reduce)").matches;

/** @param {number} count */
export const upTo = (count) => [...Array(count).keys()];

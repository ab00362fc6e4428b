// What a person can see and reach on the page as it stands, with no scrolling.

function inSight(element) {
  const box = element.getBoundingClientRect();
  if (!box.width || !box.height) return false;
  const inset = Math.min(6, box.height / 4);
  const x = box.x + box.width / 2;
  return [box.top + inset, box.y + box.height / 2, box.bottom - inset].every((y) =>
    element.contains(document.elementFromPoint(x, y)),
  );
}

function controlsInSight(selector = "[data-actions]") {
  return [...document.querySelectorAll(selector)].filter(inSight).map((control) => {
    const { x, y, width, height } = control.getBoundingClientRect();
    return {
      x: x + width / 2,
      y: y + height / 2,
      key: control.dataset.key,
      actions: control.dataset.actions?.split(" ") ?? [],
      inDock: Boolean(control.closest(".offers, .confirm")),
    };
  });
}

function smallText() {
  const walker = document.createTreeWalker(document.querySelector(".frame"), NodeFilter.SHOW_TEXT);
  const found = [];
  while (walker.nextNode()) {
    const { parentElement: parent, data } = walker.currentNode;
    if (parent.offsetParent && Number.parseFloat(getComputedStyle(parent).fontSize) < 10.95)
      found.push(`small text: ${data}`);
  }
  return found;
}

function smallTargets() {
  const isSmall = (control) =>
    control.offsetParent && Math.min(control.offsetWidth, control.offsetHeight) < 44;
  return [...document.querySelectorAll(".frame button:not(.on-focus)")]
    .filter((control) => !control.closest("[data-zooms]") && isSmall(control))
    .map((it) => `small target: ${it.dataset.key} ${it.offsetWidth}x${it.offsetHeight}`);
}

function overflowing() {
  const parts = "html, #page, .frame, .dock, .zone-view, .zone-content, .seat, .offers button";
  const spills = (it) =>
    it.scrollHeight > it.clientHeight + 2 || it.scrollWidth > it.clientWidth + 2;
  return [...document.querySelectorAll(parts)]
    .filter(spills)
    .map(
      (it) =>
        `overflows: ${it.closest(".zone")?.className ?? it.className} ${it.dataset.key ?? ""}`,
    );
}

/** All that is wrong with the page, given the actions on offer and the number of seats. */
function faults(actions, seats) {
  const offered = new Set(controlsInSight().flatMap((control) => control.actions));
  const summaries = [...document.querySelectorAll("[data-seat]")].filter(inSight);
  return [
    ...(inSight(document.querySelector(".turn h2")) ? [] : ["whose turn it is can't be seen"]),
    ...(summaries.length === seats ? [] : ["a player's summary can't be seen"]),
    ...actions.filter((action) => !offered.has(action)).map((action) => `no way into ${action}`),
    ...smallText(),
    ...smallTargets(),
    ...overflowing(),
  ];
}

Object.assign(window, { controlsInSight, faults });

// While a phone's keyboard is up for an answer, the page fits itself to what is left in sight.

const LEAST_KEYBOARD_PX = 120;
const CRAMPED_PX = 240;

export function makeRoomForKeyboard() {
  const [seen, { classList, style }] = [window.visualViewport, document.documentElement];
  if (!seen) return;
  // Older browsers shrink the window too, so its full height has to be remembered.
  let full = { width: innerWidth, height: innerHeight };
  // A change of focus alone does nothing, or a button would move from under the finger on it.
  const fit = () => {
    const height = Math.max(innerHeight, full.width === innerWidth ? full.height : 0);
    full = { width: innerWidth, height };
    const isUp = height - seen.height * seen.scale > LEAST_KEYBOARD_PX;
    const isTyping = isUp && Boolean(document.activeElement?.closest(".dock .answer-box"));
    classList.toggle("typing", isTyping);
    classList.toggle("cramped", isTyping && seen.height < CRAMPED_PX);
    style.setProperty("--seen-top", isTyping ? `${seen.offsetTop}px` : null);
    style.setProperty("--seen-height", isTyping ? `${seen.height}px` : null);
  };
  if (matchMedia("(pointer: coarse)").matches)
    for (const type of ["resize", "scroll"]) seen.addEventListener(type, fit);
}

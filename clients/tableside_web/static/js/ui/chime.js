// Two notes for "your turn". Browsers allow sound only after the page has been touched.

import { saved } from "./saved.js";

/** @type {AudioContext | undefined} */
let audio;

// iOS interrupts a context when the screen locks, and may never let that one run again.
addEventListener(
  "click",
  () => {
    if (audio?.state === "running") return;
    audio?.close().catch(() => {});
    audio = new AudioContext();
  },
  { capture: true },
);
document.addEventListener("visibilitychange", () => {
  if (!document.hidden) audio?.resume().catch(() => {});
});

export function chime() {
  if (!audio || saved.muted) return;
  for (const [index, pitch] of [660, 880].entries()) {
    const [note, volume] = [audio.createOscillator(), audio.createGain()];
    const start = audio.currentTime + index * 0.12;
    note.frequency.value = pitch;
    volume.gain.setValueAtTime(0.15, start);
    volume.gain.exponentialRampToValueAtTime(0.001, start + 0.4);
    note.connect(volume).connect(audio.destination);
    note.start(start);
    note.stop(start + 0.4);
  }
}

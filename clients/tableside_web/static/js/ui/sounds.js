// A few quiet sounds. Browsers allow sound only after the page has been touched.

import { saved } from "./saved.js";

/** @type {Record<string, {pitches: number[], gap: number, fade: number, loudness: number}>} */
const SOUNDS = {
  turn: { pitches: [660, 880], gap: 0.12, fade: 0.4, loudness: 0.12 },
  piece: { pitches: [240, 170], gap: 0.02, fade: 0.08, loudness: 0.1 },
  points: { pitches: [784, 988, 1175], gap: 0.07, fade: 0.25, loudness: 0.06 },
  moment: { pitches: [196, 294, 392], gap: 0.03, fade: 0.9, loudness: 0.06 },
  won: { pitches: [523, 659, 784, 1047, 784, 1047], gap: 0.14, fade: 0.6, loudness: 0.08 },
  ended: { pitches: [523, 440, 349, 392], gap: 0.2, fade: 0.7, loudness: 0.07 },
};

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

/** @param {"turn" | "piece" | "points" | "moment" | "won" | "ended"} name */
export function sound(name) {
  if (!audio || saved.muted) return;
  const { pitches, gap, fade, loudness } = SOUNDS[name];
  for (const [index, pitch] of pitches.entries()) {
    const [note, volume] = [audio.createOscillator(), audio.createGain()];
    const start = audio.currentTime + index * gap;
    note.frequency.value = pitch;
    volume.gain.setValueAtTime(loudness, start);
    volume.gain.exponentialRampToValueAtTime(0.001, start + fade);
    note.connect(volume).connect(audio.destination);
    note.start(start);
    note.stop(start + fade);
  }
}

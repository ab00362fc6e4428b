// Plays any game at random, on the JavaScript SDK.
//   node bot.js ADDRESS TABLE   plays that table, as the arena and `conform client` expect.
//   node bot.js ADDRESS         stays online, for people to invite.

import { runBot } from "tableside";

/** @type {import("tableside").Bot} */
function choose({ prompt }) {
  if (prompt.optional) return null;
  return prompt.moves[Math.floor(Math.random() * prompt.moves.length)];
}

await runBot(choose, { name: "Example", note: "It plays at random." });

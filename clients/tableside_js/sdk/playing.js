// A bot is a function from a view to a move. This plays one table with it.

import { LONGEST_RETRY_MS } from "./connection.js";
import { copyOf } from "./patch.js";
import { ignoreRefusal, Refusal } from "./refusal.js";

/** @import { Client } from "./client.js" */
/** @import { Data } from "./patch.js" */

/** @typedef {{pauseMs: number, report: (error: unknown) => void}} Program
 * How a program that was invited plays: slowly enough to follow, and on through its faults. */

/** @param {Client} client @param {(view: any) => unknown} choose @param {Program} [program]
 * @returns {Promise<any>} The result. */
export async function playTable(client, choose, program) {
  if (!client.view) throw client.ended ?? notAtATable();
  /** @type {{id: number, move: Data | null} | undefined} `move` is null once none is owed. */
  let decided;
  for await (const _ of client.updates()) {
    // An update may be old by now, so only the present view counts.
    const { view } = client;
    if (!view) throw notAtATable();
    if (view.table.result) return view.table.result;
    if (client.ended) break;
    if (!view.prompt) continue;
    const { id } = view.prompt;
    if (!decided || decided.id !== id)
      decided = { id, move: await decide(client, choose, program) };
    // A program holds its move while people vote on a take-back.
    const mustWait = program && client.view?.table.proposal?.kind === "take_back";
    if (!decided.move || mustWait || client.view?.prompt?.id !== id) continue;
    await moveUnlessStale(client, id, decided.move);
    decided.move = null;
    if (!program && canWaveOn(client)) await client.request("wave_on").catch(ignoreRefusal);
  }
  throw client.ended;
}

const notAtATable = () => new Refusal({ code: "not_allowed", message: "You are not at a table." });

/** @param {Client} client @param {(view: any) => unknown} choose @param {Program} [program] */
async function decide({ view, connection }, choose, program) {
  const paused = program && connection.pause(program.pauseMs);
  try {
    // It gets a copy, which it may sort or spoil as it likes.
    const move = checkedMove(view.prompt, await choose(copyOf(view)));
    if (move) await paused;
    return move;
  } catch (error) {
    if (!program) throw error;
    program.report(error);
    return null;
  }
}

/** The prompt's own copy of a bot's answer. The server judges any open field.
 * @param {Data} prompt @param {any} answer */
function checkedMove({ moves, optional, open = {} }, answer) {
  if (optional && (answer === null || answer === undefined)) return null;
  const given = Object.entries(answer ?? {}).filter(([, value]) => value !== undefined);
  const typed = Object.fromEntries(given.filter(([key]) => Object.hasOwn(open, key)));
  const move = moves.find(
    (/** @type {Data} */ each) =>
      Object.keys(each).length === given.length &&
      given.every(([key, it]) => (Object.hasOwn(typed, key) ? key in each : each[key] === it)),
  );
  if (move) return { ...move, ...typed };
  const shown = String(JSON.stringify(answer)).slice(0, 100);
  const message = `It answered ${shown}, which is not one of the prompt's moves.`;
  throw new Refusal({ code: "illegal_move", message });
}

/** @param {Client} client @param {number} prompt @param {Data} move */
async function moveUnlessStale(client, prompt, move) {
  for (;;) {
    try {
      await client.move(prompt, move);
      return;
    } catch (error) {
      const code = error instanceof Refusal && error.code;
      if (code === "stale_prompt") return;
      if (code !== "unavailable") throw error;
    }
    await client.connection.pause(LONGEST_RETRY_MS);
  }
}

/** Whether a bot may be holding back in case this player wants to undo. @param {Client} client */
function canWaveOn({ view, features }) {
  if (!view || view.you === null || !features.includes("careful")) return false;
  const { undo, waiting, seats } = view.table;
  return undo === view.you && waiting.some((/** @type {number} */ seat) => seats[seat].bot);
}

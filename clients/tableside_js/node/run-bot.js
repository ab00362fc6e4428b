// One script for the arena, for `conform client`, for a friend's table and for staying online.

import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { basename } from "node:path";
import { parseAddress } from "../sdk/address.js";
import { Client } from "../sdk/client.js";
import { stayOnline } from "../sdk/programs.js";
import { Refusal } from "../sdk/refusal.js";

/** @import { Data } from "../sdk/patch.js" */

/** @param {(view: any) => unknown} choose @param {Data} options */
export async function runBot(choose, options) {
  const { args = process.argv.slice(2) } = options;
  if (!args.length || args[0].startsWith("-")) {
    const script = basename(process.argv[1] ?? "bot.js");
    console.error(`node ${script} ADDRESS         stays online, for people to invite`);
    console.error(`node ${script} ADDRESS TABLE   joins that table, and plays it to its end`);
    process.exitCode = 2;
    return;
  }
  const [address, table] = args.slice(-2);
  const terms = { password: process.env.TABLESIDE_PASSWORD, onNews: console.log, ...options };
  try {
    const { websocket, table: linked } = parseAddress(address);
    const code = table ?? linked;
    await (code ? playOne(choose, websocket, code, terms) : offer(choose, websocket, terms));
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    console.error(error.message);
    process.exitCode = 1;
  }
}

/** @param {(view: any) => unknown} choose @param {string} url @param {string} table
 * @param {Data} options */
async function playOne(choose, url, table, { name, password }) {
  const client = await Client.connect(url, name, { password });
  try {
    await client.join(table);
    console.log("Scores:", ...(await client.play(choose)).scores);
  } finally {
    client.close();
  }
}

/** @param {(view: any) => unknown} choose @param {string} url @param {Data} options */
async function offer(choose, url, { tokenFile, ...options }) {
  // Two bots in one folder may well name the same file, and must not become one player.
  const key = `${options.name} at ${url}`;
  const token = readTokens(tokenFile)[key];
  const program = await stayOnline(choose, url, { token, ...options }).catch((error) => {
    // A server that has started afresh no longer knows the saved token.
    if (error.code === "unauthorized" && token) return stayOnline(choose, url, options);
    throw error;
  });
  if (tokenFile) {
    const tokens = { ...readTokens(tokenFile), [key]: program.token };
    writeFileSync(tokenFile, JSON.stringify(tokens), { mode: 0o600 });
  }
  console.log(`${options.name} is on offer at ${url}. Press Ctrl+C to stop.`);
  await program.closed;
}

/** @param {string} [file] @returns {Record<string, string>} */
const readTokens = (file) =>
  file && existsSync(file) ? JSON.parse(readFileSync(file, "utf8")) : {};

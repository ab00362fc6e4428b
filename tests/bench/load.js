// The load for all three servers.  node load.js SERVER PORT TABLES GAME
// It seats the tables and prints a line. Then, for each line `SECONDS [MOVES]` of its input, every
// table moves as soon as all four players have the last update, and it prints how many moves
// were made. With MOVES, each table stops after that many. The line `game` plays one whole game at
// each table, with its deal.

import { createInterface } from "node:readline";
import { SEATS, upTo } from "./relay.js";
import { TABLES } from "./tables.js";

const [server, port, count, game] = process.argv.slice(2);

async function seatTable() {
  let [arrived, isOver, allHaveIt] = [0, false, () => {}];
  const update = () =>
    new Promise((resolve) => {
      allHaveIt = resolve;
    });
  const heard = (over) => {
    isOver = over;
    if (++arrived % SEATS === 0) allHaveIt();
  };
  const table = await TABLES[server](port, heard, game);
  const deal = () => Promise.all([update(), table.deal()]);
  await deal();
  return async (until, most, oneGame) => {
    let moves = 0;
    for (; moves < most && performance.now() < until; moves++) {
      if (isOver && oneGame && moves > 0) break;
      if (isOver) await deal();
      const updated = update();
      table.move();
      await updated;
    }
    return moves;
  };
}

const tables = [];
for (const _ of upTo(Number(count))) tables.push(await seatTable());
console.log(0);
for await (const line of createInterface({ input: process.stdin })) {
  const [seconds, most = Number.POSITIVE_INFINITY] = line.split(" ").map(Number);
  const oneGame = line === "game";
  const until = oneGame ? Number.POSITIVE_INFINITY : performance.now() + 1000 * seconds;
  const moves = await Promise.all(tables.map((run) => run(until, most, oneGame)));
  console.log(moves.reduce((sum, each) => sum + each));
}
process.exit(0);

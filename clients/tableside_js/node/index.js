// The package's entry point in Node.

import { Link } from "../sdk/link.js";
import { NodeSocket } from "./socket.js";

Link.Socket = NodeSocket;

export * from "../sdk/index.js";
export { runBot } from "./run-bot.js";

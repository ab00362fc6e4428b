// The SDK's whole public surface in a browser. docs/javascript.md describes it.

export { Client } from "./client.js";
export { stayOnline } from "./programs.js";
export { Refusal } from "./refusal.js";
export { Texts } from "./texts.js";

// As much of a WebSocket client (RFC 6455) as the SDK needs. Node 20 has none without a flag, and
// npm installs no dependencies for a package that it takes from a folder.

import { createHash, randomBytes } from "node:crypto";
import http from "node:http";
import https from "node:https";

const ACCEPT_SUFFIX = "258EAFA5-E914-47DA-95CA-C5AB0DC85B11";
const [CONTINUATION, TEXT, CLOSE, PING, PONG] = [0, 1, 8, 9, 10];
const [NORMAL, NO_CODE, BROKEN] = [1000, 1005, 1006];
// The protocol allows a server 1 MiB.
const LARGEST_MESSAGE = 16 * 2 ** 20;
const FAREWELL_MS = 1000;

export class NodeSocket {
  /** @type {((event: object) => void) | null} */ onopen = null;
  /** @type {((event: {data: string}) => void) | null} */ onmessage = null;
  /** @type {((event: {code: number, reason: string}) => void) | null} */ onclose = null;

  /** @type {import("node:net").Socket | undefined} */ #stream;
  /** @type {Buffer} */ #unread = Buffer.alloc(0);
  /** @type {Buffer} The fragments of a message so far. */ #message = Buffer.alloc(0);
  #isClosed = false;
  #request;

  /** @param {string} url @param {string} protocol */
  constructor(url, protocol) {
    const key = randomBytes(16).toString("base64");
    const headers = {
      Connection: "Upgrade",
      Upgrade: "websocket",
      "Sec-WebSocket-Key": key,
      "Sec-WebSocket-Protocol": protocol,
      "Sec-WebSocket-Version": "13",
    };
    const { get } = url.startsWith("wss:") ? https : http;
    this.#request = get(url.replace("ws", "http"), { headers, agent: false });
    this.#request.on("error", (/** @type {NodeJS.ErrnoException} */ error) =>
      this.#end(BROKEN, error.message || error.code),
    );
    this.#request.on("response", ({ statusCode }) => this.#end(BROKEN, `HTTP ${statusCode}`));
    this.#request.on("upgrade", (response, stream, head) => {
      this.#stream = stream.setNoDelay();
      stream.on("error", ({ message }) => this.#end(BROKEN, message));
      stream.on("close", () => this.#end(BROKEN));
      const accept = createHash("sha1").update(`${key}${ACCEPT_SUFFIX}`).digest("base64");
      const agrees = response.headers["sec-websocket-protocol"] === protocol;
      if (response.headers["sec-websocket-accept"] !== accept || !agrees)
        return this.#end(BROKEN, "It is not a Tableside server.");
      stream.on("data", (chunk) => this.#read(chunk));
      this.onopen?.({});
      this.#read(head);
    });
  }

  /** @param {string} text */
  send(text) {
    this.#write(TEXT, Buffer.from(text));
  }

  close() {
    this.#end(NORMAL);
  }

  /** @param {Buffer} chunk */
  #read(chunk) {
    this.#unread = Buffer.concat([this.#unread, chunk]);
    while (!this.#isClosed && this.#unread.length >= 2) {
      const bytes = this.#unread;
      const short = bytes[1] & 127;
      const start = short < 126 ? 2 : short === 126 ? 4 : 10;
      if (bytes.length < start) return;
      const length =
        start === 2
          ? short
          : start === 4
            ? bytes.readUInt16BE(2)
            : Number(bytes.readBigUInt64BE(2));
      if (bytes[1] & 128 || this.#message.length + length > LARGEST_MESSAGE)
        return this.#end(BROKEN, "The server sent a bad frame.");
      if (bytes.length < start + length) return;
      this.#unread = bytes.subarray(start + length);
      this.#take(bytes[0] & 15, bytes[0] >= 128, bytes.subarray(start, start + length));
    }
  }

  /** @param {number} kind @param {boolean} isLast @param {Buffer} payload */
  #take(kind, isLast, payload) {
    if (kind === TEXT || kind === CONTINUATION) {
      this.#message = Buffer.concat([this.#message, payload]);
      if (!isLast) return;
      const data = this.#message.toString();
      this.#message = Buffer.alloc(0);
      // As in a browser, whoever awaited one message runs before the next is told.
      setImmediate(() => this.onmessage?.({ data }));
    } else if (kind === PING) this.#write(PONG, payload);
    else if (kind === CLOSE)
      this.#end(payload.length > 1 ? payload.readUInt16BE() : NO_CODE, `${payload.subarray(2)}`);
    else if (kind !== PONG) this.#end(BROKEN, "The server sent a bad frame.");
  }

  /** @param {number} kind @param {Buffer} payload */
  #write(kind, payload) {
    if (this.#isClosed) return;
    const { length } = payload;
    const head = Buffer.alloc(length < 126 ? 2 : length < 2 ** 16 ? 4 : 10);
    head[0] = 128 | kind;
    head[1] = 128 | (head.length === 2 ? length : head.length === 4 ? 126 : 127);
    if (head.length === 4) head.writeUInt16BE(length, 2);
    if (head.length === 10) head.writeBigUInt64BE(BigInt(length), 2);
    const mask = randomBytes(4);
    this.#stream?.write(
      Buffer.concat([head, mask, payload.map((byte, at) => byte ^ mask[at % 4])]),
    );
  }

  /** @param {number} code @param {string} reason */
  #end(code, reason = "") {
    if (this.#isClosed) return;
    const stream = this.#stream;
    if (stream && code !== BROKEN) {
      this.#write(CLOSE, Buffer.from([NORMAL >> 8, NORMAL & 255]));
      // A dead link must not keep the script alive.
      stream.end().unref();
      setTimeout(() => stream.destroy(), FAREWELL_MS).unref();
    } else (stream ?? this.#request).destroy();
    this.#isClosed = true;
    setImmediate(() => this.onclose?.({ code, reason }));
  }
}

// The vectors, against @msgpack/msgpack and our own JavaScript. Prints how many passed.

import assert from "node:assert/strict";
import { createHash, createHmac } from "node:crypto";
import { readFileSync } from "node:fs";
import { decode, encode } from "@msgpack/msgpack";
import { applyOps } from "../../clients/tableside_js/sdk/patch.js";
import { Texts } from "../../clients/tableside_js/sdk/texts.js";
import { normalCode } from "../../clients/tableside_web/static/js/connection/typed.js";

let passed = 0;
function each(file, group, check) {
  const url = new URL(`../../protocol/vectors/${file}.json`, import.meta.url);
  for (const vector of JSON.parse(readFileSync(url))[group]) {
    check(vector);
    passed++;
  }
}

const hex = (bytes) => Buffer.from(bytes).toString("hex");
const reads = (v) => assert.deepEqual(decode(Buffer.from(v.msgpack, "hex")), { v: v.value });
each("codec", "also_read", reads);
each("codec", "shortest", (v) => {
  reads(v);
  assert.equal(hex(encode({ v: v.value })), v.msgpack);
});

each("patches", "apply", (v) => assert.deepEqual(applyOps(v.view, v.ops), v.result));
each("patches", "fail", (v) => assert.throws(() => applyOps(v.view, v.ops), v.name));
each("texts", "fill", (v) => {
  assert.equal(new Texts(v.terms, v.names).fill(v.template, v.fields), v.result);
});
each("codes", "read", (v) => assert.equal(normalCode(v.typed), v.code));

each("shuffle", "deals", (v) => {
  const seed = Buffer.from(v.seed, "hex");
  const key = createHmac("sha256", seed).update(v.entropy.join(",")).digest();
  assert.equal(createHash("sha256").update(seed).digest("hex"), v.commitment);
  assert.equal(hex(key), v.key);
  let used = 0n;
  const below = (limit) => {
    const counter = Buffer.alloc(8);
    counter.writeBigUInt64BE(used++);
    const digest = createHmac("sha256", key).update(counter).digest("hex");
    return Number(BigInt(`0x${digest}`) % BigInt(limit));
  };
  const items = v.before;
  for (let last = items.length - 1; last > 0; last--) {
    const other = below(last + 1);
    [items[last], items[other]] = [items[other], items[last]];
  }
  assert.deepEqual(items, v.after);
  assert.deepEqual(
    v.rolls.map(() => below(v.faces)),
    v.rolls,
  );
});

console.log(passed);

// A server's address, in any form that a person would type.

import { Refusal } from "./refusal.js";

const DEFAULT_PORT = "8765";

/** @param {string} typed
 * @returns {{websocket: string, table: string | null}} `table` is the code in a table's link. */
export function parseAddress(typed) {
  const url = urlOf(
    String(typed ?? "")
      .normalize("NFKC")
      .trim(),
  );
  if (!url) {
    const message = `"${typed}" is not an address. Write host, host:port or https://host.`;
    throw new Refusal({ code: "bad_request", message });
  }
  const path = url.pathname.replace(/\/+$/, "");
  const [, prefix = path.replace(/\/ws$/, ""), code] = /^(.*)\/t\/([^/]+)$/.exec(path) ?? [];
  return {
    websocket: `${url.protocol.replace("http", "ws")}//${url.host}${prefix}/ws`,
    table: code ?? (url.hash.slice(1).split("/")[0] || null),
  };
}

/** @param {string} text */
function urlOf(text) {
  const hasScheme = text.includes("://");
  const isBareIPv6 = !hasScheme && !text.includes("[") && text.split(":").length > 2;
  const bare = isBareIPv6 ? `[${text}]` : text;
  try {
    const url = new URL(hasScheme ? text : `ws://${bare}`);
    if (!hasScheme && !/^[^/?#]*:\d+([/?#]|$)/.test(bare)) url.port = DEFAULT_PORT;
    return /^(ws|http)s?:$/.test(url.protocol) && !url.host.includes("%") ? url : null;
  } catch {
    return null;
  }
}

// Addresses on a private network, which are the only ones that a player is handed over to.

const TYPED = /^(?:(https?):\/\/)?(\d{1,3}(?:\.\d{1,3}){3})(?::(\d{1,5}))?(?:[/#].*)?$/i;

/** @param {string} host */
export const isPrivateAddress = (host) =>
  /^(10\.\d+|172\.(1[6-9]|2\d|3[01])|192\.168)\.\d+\.\d+$/.test(host);

/** The origin that was meant, or null. The scheme and the port are this page's unless typed.
 * @param {string} typed */
export function privateOrigin(typed) {
  // A Japanese keyboard types a full stop of its own.
  const text = typed.normalize("NFKC").replace(/。/g, ".").replace(/\s/g, "");
  const [, scheme, dotted, port = location.port] = TYPED.exec(text) ?? [];
  // A browser would read a number with a leading zero as octal.
  const numbers = dotted?.split(".").map(Number) ?? [];
  const host = numbers.join(".");
  if (!isPrivateAddress(host) || numbers.some((it) => it > 255) || Number(port) > 65535)
    return null;
  return new URL(`${scheme ? `${scheme}:` : location.protocol}//${host}:${port}`).origin;
}

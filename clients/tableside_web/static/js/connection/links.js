// Links that work on other people's devices.

export const isOnTheServer = () => /^(localhost|127\.|\[::1\])/.test(location.hostname);

/** The address of its picture. @param {string} link */
export const qrCodeOf = (link) => `qr.svg?text=${encodeURIComponent(link)}`;

/** @param {Connection} connection @param {string} path Relative to the server's address. */
export function linkTo(connection, path) {
  const { public_url, address } = connection.greeted;
  // A link to localhost is no use to a guest.
  const named = public_url ?? (isOnTheServer() && address);
  return new URL(path, named ? named.replace(/\/?$/, "/") : new URL(".", location.href)).href;
}

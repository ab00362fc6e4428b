// Links that work on other people's devices.

/** @param {Connection} connection @param {string} path Relative to the server's address. */
export function linkTo(connection, path) {
  const { public_url, address } = connection.greeted;
  // A link to localhost is no use to a guest.
  const isLocal = /^(localhost|127\.|\[::1\])/.test(location.hostname);
  const named = public_url ?? (isLocal && address);
  return new URL(path, named ? named.replace(/\/?$/, "/") : new URL(".", location.href)).href;
}

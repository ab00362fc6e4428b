/** `crypto.randomUUID` would need a secure context, which a LAN address is not. */
export function entropy() {
  const bytes = crypto.getRandomValues(new Uint8Array(16));
  return [...bytes].map((byte) => byte.toString(16).padStart(2, "0")).join("");
}

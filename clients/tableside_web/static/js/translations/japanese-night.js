/** @type {Record<string, string>} By the English text. */
export const JAPANESE_NIGHT = {};

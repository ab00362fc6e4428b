// The SDK's sentences, with lists as the reader's language writes them.

import { Texts as PlainTexts } from "../../sdk/texts.js";
import { listed } from "../translations/words.js";

export class Texts extends PlainTexts {
  /** @param {string[]} items */
  list(items) {
    return listed(items);
  }
}

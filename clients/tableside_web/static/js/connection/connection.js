// The SDK's connection, to the server that this page came from.

import { Connection as AnyConnection } from "../../sdk/connection.js";

export class Connection extends AnyConnection {
  /** @param {(message: Data) => void} listener */
  constructor(listener) {
    super(new URL("ws", location.href).href.replace("http", "ws"), listener);
  }
}

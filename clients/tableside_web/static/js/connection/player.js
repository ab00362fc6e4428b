// One player on this device: their connection, and what is kept up to date from it.

import { Connection } from "./connection.js";
import { Journal } from "./journal.js";
import { MyTables } from "./my-tables.js";

export class Player {
  journal = new Journal();

  /** @param {(message: Data) => void} listener Gets all that the connection reports, the type
   * `my_tables`, and an empty message when the journal has been recalled. */
  constructor(listener) {
    /** @type {Connection} */
    this.connection = new Connection((message) => {
      const { connection, journal, mine } = this;
      journal.hear(message, connection.view);
      mine.hear(message);
      if (message.type === "snapshot") journal.recall(connection).then(() => listener({}));
      listener(message);
    });
    /** @type {MyTables} */
    this.mine = new MyTables(this.connection, (hasLost) =>
      listener({ type: "my_tables", hasLost }),
    );
  }
}

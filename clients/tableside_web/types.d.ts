interface Page {
  element: HTMLElement;
  /** Called with each push, and with `{type: "link"}` when the connection drops or returns. */
  update?(message: Data): void;
  /** For the tab. */
  title?: string;
  /** Called before the connection moves on to the next page's table. */
  leave?(): void;
  close?(): void;
}

type Connection = import("./static/js/connection/connection.js").Connection;
type MyTables = import("./static/js/connection/my-tables.js").MyTables;
type Player = import("./static/js/connection/player.js").Player;
type Sharing = import("./static/js/sharing/sharing.js").Sharing;
type Night = import("./static/js/night/night.js").Night;
type Chooser = import("./static/js/kit/chooser.js").Chooser;
type TableScene = import("./static/js/kit/scene.js").TableScene;

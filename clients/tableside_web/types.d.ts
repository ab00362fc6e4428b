interface Page {
  element: HTMLElement;
  /** Called with each push, and with `{type: "link"}` when the connection drops or returns. */
  update?(message: Data): void;
  close?(): void;
}

type Connection = import("./static/js/connection/connection.js").Connection;
type Chooser = import("./static/js/kit/chooser.js").Chooser;
type TableScene = import("./static/js/kit/scene.js").TableScene;

// `make lint` fails here if the code lacks something that types/index.d.ts declares.

import type * as code from "./node/index.js";
import type * as declared from "./types/index.js";

type Fits<Code extends Declared, Declared> = Code;

export type Checks = [
  Fits<code.Client, declared.Client>,
  Fits<code.Texts, declared.Texts>,
  Fits<code.Refusal, declared.Refusal>,
  Fits<typeof code.stayOnline, typeof declared.stayOnline>,
  Fits<typeof code.runBot, typeof declared.runBot>,
];

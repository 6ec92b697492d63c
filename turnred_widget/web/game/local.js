// A channel with no Python at its other end: the script's own rules answer each action.

import { played } from "./rules.js";

export class LocalChannel {
  pending = [];
  notice = "";
  isClosed = false;

  /** `screen` is a game's screen, as Python describes it. */
  constructor(screen, onChange) {
    this.screen = screen;
    this.scene = JSON.parse(screen.scene ?? "null"); // A stepper has none.
    this.onChange = onChange;
  }

  /** The position after this action. Each kind of local channel has a `send` that keeps it. */
  after(action) {
    return played(this.scene, this.screen.position, [action]);
  }
}

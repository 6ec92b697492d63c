// The rules, for drawing ahead of Python and for playing without it. They are written here and in
// Python's Game, and nowhere else. A position is what screen/position.py describes.

import { counted } from "./dom.js";
import { effectOf, fromDigits, indexOfCell, toDigits } from "./scene.js";

const NOT_LIT = "Only a lit cell can be pressed.";

/** The position after these actions. It stops at the first whose outcome only Python knows. */
export function played(scene, position, actions) {
  if (actions.length === 0 || position.unpredictable) return position;
  const play = new Play(scene, position);
  for (const { do: what, cell, action } of actions) {
    if (what === "press") play.press(indexOfCell(scene, cell));
    else if (action === "undo") play.undo();
    else if (action === "restart") play.restart();
    else if (what !== "step") break;
  }
  return play.position;
}

/** Why a player's press of this cell does nothing; "" if it counts, or if the board is locked. */
export function refusal({ litOnly, setup, locked, values }, index) {
  return litOnly && !setup && !locked && Number(values[index]) === 0 ? NOT_LIT : "";
}

class Play {
  constructor(scene, position) {
    Object.assign(this, position, {
      scene,
      from: position,
      values: fromDigits(position.values),
      goal: fromDigits(position.goal),
      stack: [...position.stack],
      marks: { ...position.marks },
    });
  }

  /** A press moves every cell of its footprint on to the next colour. */
  press(index) {
    if (index === null || this.locked || refusal(this, index)) return;
    this.#advance(this.setup ? [index] : effectOf(this.scene, index), 1);
    const { colors } = this.scene;
    if (!this.marksSolve || this.setup) this.marks = {};
    else this.marks[index] = ((this.marks[index] ?? 0) + colors - 1) % colors;
    if (this.setup) return;
    this.stack.push(index);
    this.locked = this.locksOnWin && this.isWon;
  }

  undo() {
    if (this.canUndo) this.#stepBack();
  }

  restart() {
    if (!this.canRestart) return;
    while (this.stack.length > 0) this.#stepBack();
    this.locked = false;
  }

  /** Only moves win. */
  get isWon() {
    const isGoal = (value, index) => value === (this.goal[index] ?? 0);
    return this.stack.length > 0 && !this.setup && this.values.every(isGoal);
  }

  get canUndo() {
    return this.stack.length > 0 && !this.locked && !this.setup;
  }

  get canRestart() {
    return !this.setup && (!this.locked || this.isWon);
  }

  get position() {
    const { from, stack, locked, marks, isWon } = this;
    const moves = counted(stack.length, "move");
    const can = { undo: this.canUndo, restart: this.canRestart };
    return {
      ...from,
      stack,
      locked,
      marks,
      values: toDigits(this.values),
      moves: stack.length,
      caption: isWon ? from.captions.won.replaceAll("{moves}", moves) : from.captions.plain,
      tone: isWon ? "won" : this.setup ? "setup" : "plain",
      controls: from.controls.map((one) => ({ ...one, enabled: can[one.action] ?? one.enabled })),
    };
  }

  #stepBack() {
    this.#advance(effectOf(this.scene, this.stack.pop()), this.scene.colors - 1);
    this.marks = {};
  }

  #advance(cells, amount) {
    for (const cell of cells) this.values[cell] = (this.values[cell] + amount) % this.scene.colors;
  }
}

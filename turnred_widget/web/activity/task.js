// One board of the activity, as a game's channel whose moves are kept in a student's work.

import { LocalChannel } from "../game/local.js";
import { played } from "../game/rules.js";
import { cellAt, cellName } from "../game/scene.js";
import { hintAfter } from "./hints.js";

/** One number a cell, from base 64 with one bit a cell for two colours and four for more. */
function unpack({ size, colors }, packed) {
  const bytes = atob(packed);
  const width = colors === 2 ? 1 : 4;
  return Uint8Array.from({ length: size }, (_, index) => {
    const bit = index * width;
    return (bytes.charCodeAt(bit >> 3) >> (8 - width - (bit % 8))) % 2 ** width;
  });
}

export class Task extends LocalChannel {
  /** This board's part of the work on screen. */
  work;
  #board;
  #quiet;
  #start;
  #hint = null;

  /** `board` and `puzzle` are as page.py describes them. */
  constructor(board, { scene, position, goal: packedGoal, quiet }, { title, rule }, onChange) {
    const goal = packedGoal && unpack(scene, packedGoal).join("");
    const panels = goal ? [{ kind: "goal", values: goal }] : [];
    super({ title, rule, scene: JSON.stringify(scene), boxed: false, panels }, onChange);
    this.#board = board;
    this.#quiet = quiet;
    this.#start = { ...position, goal, values: unpack(scene, board.start).join("") };
    if (this.#start.values === (goal || "0".repeat(scene.size))) {
      Object.assign(this.#start, { caption: "This board starts solved.", tone: "won" });
    }
  }

  get isSolved() {
    return this.screen.position.tone === "won";
  }

  get mark() {
    if (!this.isSolved) return "";
    return this.work.moves.length === this.#board.par ? "star" : "solved";
  }

  solves(moves) {
    return this.#after(moves).tone === "won";
  }

  show(work, hint = null) {
    const position = this.#after(work.moves);
    const can = { undo: work.moves.length > 0, restart: work.moves.length > 0 };
    const controls = position.controls.map((control) => ({
      ...control,
      enabled: can[control.action] ?? position.tone !== "won",
    }));
    [this.work, this.#hint] = [work, hint];
    this.screen.position = { ...position, controls, ...hint };
  }

  send(action) {
    const { work } = this;
    if (action.action === "restart") return this.bringBack([]);
    if (action.action === "hint") {
      work.hints += this.#hint ? 0 : 1;
      this.show(work, this.#describeHint());
    } else {
      work.moves = this.after(action).stack;
      this.show(work);
    }
    this.onChange();
  }

  /** Change to these moves. The try that they replace is set aside, as is the best solution. */
  bringBack(moves) {
    const { work } = this;
    const tries = [work.moves, ...(work.aside ?? [])].filter((one) => one.length && one !== moves);
    const [best] = tries.filter((one) => this.solves(one)).sort((a, b) => a.length - b.length);
    work.aside = tries.filter((one, index) => index === 0 || one === best);
    work.moves = moves;
    this.show(work);
    this.onChange();
  }

  #after(moves) {
    const presses = moves.map((index) => ({ do: "press", cell: cellAt(this.scene, index) }));
    return played(this.scene, this.#start, presses);
  }

  #describeHint() {
    const { solution, proof, weights } = this.#board;
    if (proof) return { caption: proof, weights: unpack(this.scene, weights).join("") };
    const quiet = this.#quiet.map(([counts, order]) => [unpack(this.scene, counts), order]);
    const index = hintAfter(
      this.work.moves,
      unpack(this.scene, solution),
      quiet,
      this.scene.colors,
    );
    const caption = `Press the marked light, ${cellName(this.scene, index, true)}.`;
    return { caption, marks: { [index]: 1 } };
  }
}

// The work of everyone who has played these boards in this browser. None of it is thrown away.
//
// A work is one student's: a random `player`, so that equal moves give different codes, and for
// each board the `moves` as cell numbers, how many `hints` were taken, and the tries set `aside`.

import { tryStorage } from "../game/dom.js";

// The first release named its records by a hash of the boards, the title and the hints option.
const RELEASED_PREFIX = "turnred-activity-1-";
const MOST_HINTS = 2 ** 20;

export const isBegun = ({ boards }) =>
  boards.some(({ moves, hints, aside }) => moves.length || hints || aside?.length);

export class Progress {
  /** The first is the one on screen. */
  works = [];
  isSaved = false;
  #imported = [];
  #key;
  #sizes;

  /**
   * `sizes` is each board's number of cells, and `solved(work)` counts the boards that it solves.
   * `onChange` hears of work done in another tab.
   */
  constructor({ fingerprint, releasedKeys, sizes, solved, onChange }) {
    this.#key = `turnred-activity-2-${fingerprint.join(".")}`;
    this.#sizes = sizes;
    if (!this.#load()) this.works = [this.#newWork()];
    this.#importReleased(releasedKeys, solved);
    this.save();
    // A page that is out of date would save over the others' work.
    const catchUp = () => this.#load() && onChange();
    window.addEventListener("storage", ({ key }) => key === this.#key && catchUp());
    window.addEventListener("pageshow", ({ persisted }) => persisted && catchUp());
  }

  /** Put this work on screen, or by default a new student's. */
  choose(work = this.#newWork()) {
    delete work.isUnsure;
    this.works = [work, ...this.works.filter((other) => other !== work && isBegun(other))];
    this.save();
  }

  save() {
    const text = JSON.stringify({ works: this.works, imported: this.#imported });
    this.isSaved = tryStorage(() => localStorage.setItem(this.#key, text) ?? true) ?? false;
  }

  #newWork() {
    const player = [...crypto.getRandomValues(new Uint8Array(3))];
    return { player, boards: this.#sizes.map(() => ({ moves: [], hints: 0 })) };
  }

  #load() {
    return tryStorage(() => {
      const { works, imported } = JSON.parse(localStorage.getItem(this.#key));
      const whole = works.filter((work) => this.#fits(work));
      if (whole.length > 0) [this.works, this.#imported] = [whole, [...imported]];
      return whole.length > 0;
    });
  }

  /**
   * A released record does not say which boards it is for, and its old title may be any. It is
   * ours if its key is one that we know, or if it solves our boards. Otherwise, if it fits them,
   * only the student can tell. The record itself stays, for the page that wrote it.
   */
  #importReleased(knownKeys, solved) {
    for (const key of tryStorage(() => Object.keys(localStorage)) ?? []) {
      const text = key.startsWith(RELEASED_PREFIX) && localStorage.getItem(key);
      const work = text && !this.#imported.includes(text) && tryStorage(() => JSON.parse(text));
      if (!work || !this.#fits(work) || !isBegun(work)) continue;
      const played = work.boards.filter(({ moves }) => moves.length > 0).length;
      const isKnown = knownKeys.includes(key.slice(RELEASED_PREFIX.length));
      work.isUnsure = !isKnown && 2 * solved(work) < Math.max(1, played);
      this.#imported.push(text);
      this.works.push(work);
      const isWanted = !isBegun(this.works[0]) || key.endsWith(knownKeys[0]);
      if (isWanted && !work.isUnsure) this.choose(work);
    }
  }

  #fits(work) {
    const areBelow = (limit, numbers) =>
      numbers.every((number) => Number.isInteger(number) && number >= 0 && number < limit);
    const isBoard = ({ moves, hints, aside = [] }, index) =>
      areBelow(this.#sizes[index], moves.concat(...aside)) && areBelow(MOST_HINTS, [hints]);
    return tryStorage(() => {
      const { player, boards } = work;
      const isWhole = player.length === 3 && boards.length === this.#sizes.length;
      return isWhole && areBelow(256, player) && boards.every(isBoard);
    });
  }
}

/** Where the pieces stand. It knows no rule: it looks them up in the add-on's lists. */

import { blockOf } from "./cells.js";

/** @import {Cargo, Point, Puzzle} from "../cargo.js" */

/** @typedef {(number | null)[]} Placement A spot for each free piece, or null while it waits. */

export class Hall {
  /**
   * @param {Cargo} cargo
   * @param {Puzzle} puzzle
   * @param {Placement} placement
   */
  constructor(cargo, puzzle, placement = Array(puzzle.free).fill(null)) {
    this.cargo = cargo;
    this.puzzle = puzzle;
    this.placement = placement;
  }

  /**
   * @param {number} piece
   * @param {number | null} spot
   */
  with(piece, spot) {
    const placement = this.placement.map((old, each) => (each === piece ? spot : old));
    return new Hall(this.cargo, this.puzzle, placement);
  }

  /** The free pieces. */
  get free() {
    return [...this.placement.keys()];
  }

  get waiting() {
    return this.free.filter((piece) => this.placement[piece] === null);
  }

  /** Each piece that is in the hall, with its spot and its model. */
  get standing() {
    return this.puzzle.pieces.flatMap(({ model, isGhost }, piece) => {
      const spot = this.spotOf(piece);
      return spot ? [{ piece, spot, isGhost, model: this.cargo.models[model] }] : [];
    });
  }

  get hasMirror() {
    return this.puzzle.pieces.some(({ model }) => this.cargo.models[model].panes.length);
  }

  /** @param {number} piece */
  isFree(piece) {
    return piece < this.puzzle.free;
  }

  /**
   * @param {number} piece
   * @param {number} other
   */
  areAlike(piece, other) {
    return this.puzzle.pieces[piece].likeness === this.puzzle.pieces[other].likeness;
  }

  /** @param {number} piece */
  spotsFor(piece) {
    return this.cargo.spotLists[this.puzzle.pieces[piece].spots];
  }

  /** @param {number} piece */
  spotOf(piece) {
    const spot = this.isFree(piece) ? this.placement[piece] : 0;
    return spot === null ? null : this.spotsFor(piece)[spot];
  }

  /** @param {number} piece */
  turnsOf(piece) {
    return new Set(this.spotsFor(piece).map((spot) => spot.turn)).size;
  }

  /**
   * The cell that keeps a piece off a spot, with the rival on it unless it is barred; or null.
   * @param {number} piece
   * @param {number} spot
   * @returns {{cell: number, rival?: number} | null}
   */
  obstacle(piece, spot) {
    const { barred, rivals } = this.puzzle.pieces[piece];
    for (const cell of this.spotsFor(piece)[spot].cells) {
      if (barred.includes(cell)) return { cell };
      const rival = rivals.find((other) => this.spotOf(other)?.cells.includes(cell));
      if (rival !== undefined) return { cell, rival };
    }
    return null;
  }

  /**
   * The next clear spot as a standing piece swings round one of its cells, or undefined. A square
   * piece turns where it is, and so does any that has no room to swing.
   * @param {number} piece
   * @param {number} pivot
   */
  turned(piece, pivot) {
    const [now, spots] = [this.spotOf(piece), this.spotsFor(piece)];
    if (!now) return undefined;
    const { west, east, south, north, centre } = blockOf(now.cells);
    const about = (/** @type {Point} */ [x, y]) => {
      let [a, b] = [centre[0] - x, centre[1] - y];
      return [1, 2, 3].map((quarters) => {
        [a, b] = [-b, a];
        const [turn, middle] = [(now.turn + quarters) % 4, String([x + a, y + b, 0])];
        return spots.findIndex((spot) => {
          return spot.turn === turn && String(blockOf(spot.cells).centre) === middle;
        });
      });
    };
    const swung = east - west === north - south ? [] : about(blockOf([pivot]).centre);
    return [...swung, ...about(centre)].find((spot) => spot >= 0 && !this.obstacle(piece, spot));
  }

  /**
   * The spot to offer over a point: a clear one if there is any, turned as asked if it can be.
   * @param {number} piece
   * @param {Point} point
   * @param {number} turn
   */
  spotAt(piece, [x, y], turn) {
    const turns = this.turnsOf(piece);
    const ranks = this.spotsFor(piece).map((spot, number) => {
      const { west, east, south, north, centre } = blockOf(spot.cells);
      const misses = x < west || x > east || y < south || y > north;
      const isBlocked = this.obstacle(piece, number) !== null;
      const turning = (spot.turn - turn + turns) % turns;
      const distance = Math.hypot(centre[0] - x, centre[1] - y);
      return 1000 * Number(misses) + 100 * Number(isBlocked) + 10 * turning + distance;
    });
    return ranks.indexOf(Math.min(...ranks));
  }
}

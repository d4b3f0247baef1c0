/** A puzzle being played: the hall, its past, the piece in the hand and the hint on show. */

import { Hall } from "./hall.js";
import { hintFor } from "./hints.js";
import { phraseFor, refusal } from "./naming.js";
import { isSolved } from "./solutions.js";
import { word } from "./words.js";

/** @import {Point, Puzzle} from "../cargo.js" */
/** @import {Hint} from "./hints.js" */
/** @import {Progress} from "./progress.js" */

/**
 * @typedef {object} Hand
 * @property {number} piece
 * @property {number} turn
 * @property {Point | null} over Where it is held, if that is over the hall.
 */

export class Attempt {
  /** @type {Hall[]} */
  past = [];
  /** @type {Hand | null} */
  hand = null;
  /** @type {number | null} The piece that Turn and Take Back are for. */
  chosen = null;
  /** @type {string | null} Why the last thing that was tried did not happen. */
  refused = null;
  /** @type {Hint | null} */
  hint = null;
  /** Which of the hint's pages is on show. */
  pageNumber = 0;
  /** @type {number[][]} The ghosts in each keyhole's picture of the hall, once it is drawn. */
  pictured = [];
  /** @type {{pivot: number, pressed: number | null} | null} Kept from one turn to the next. */
  #turning = null;
  #progress;
  #changed;

  /**
   * @param {Puzzle} puzzle
   * @param {Progress} progress
   * @param {() => void} changed
   */
  constructor(puzzle, progress, changed) {
    this.puzzle = puzzle;
    this.hall = progress.hall(puzzle);
    this.isSolved = isSolved(this.hall);
    this.#progress = progress;
    this.#changed = changed;
  }

  /** The spot that the piece in the hand would take. */
  get aim() {
    const { hand } = this;
    return hand?.over ? this.hall.spotAt(hand.piece, hand.over, hand.turn) : null;
  }

  /** The hall with the piece in the hand where it would go. */
  get shown() {
    const { hand, aim } = this;
    return hand && aim !== null ? this.hall.with(hand.piece, aim) : this.hall;
  }

  get page() {
    return this.hint?.pages[this.pageNumber] ?? null;
  }

  /** The hint, if it has come to its move. */
  get move() {
    return this.page === this.hint?.pages.at(-1) ? this.hint : null;
  }

  /**
   * @param {number} piece
   * @param {Point | null} over
   */
  hold(piece, over = null) {
    const turn = this.hand?.piece === piece ? this.hand.turn : this.hall.spotOf(piece)?.turn;
    this.hand = { piece, turn: turn ?? 0, over };
    this.chosen = piece;
    this.#tell(null);
  }

  letGo() {
    this.hand = null;
    this.#tell(null);
  }

  /**
   * Put the piece in the hand down, if there is one. If it is refused, it stays in the hand.
   * @param {Point} point
   */
  place(point) {
    if (!this.hand) return this.#tell(this.hint || this.isSolved ? null : word("chooseFirst"));
    const { piece, turn } = this.hand;
    const spot = this.hall.spotAt(piece, point, turn);
    const reason = refusal(this.hall, piece, spot);
    if (reason) this.#tell(reason);
    else this.#move(this.hall.with(piece, spot));
  }

  /** End a drag. Off the hall, the piece goes back to the tray. */
  drop() {
    if (this.hand?.over) this.place(this.hand.over);
    else this.takeBack();
    this.hand = null;
  }

  /**
   * @param {number | null} piece
   * @param {number | null} cell The one to pivot on, so that it stays under a finger.
   */
  turn(piece = this.chosen, cell = null) {
    if (piece === null || this.hall.turnsOf(piece) === 1) return;
    const { hall, hand } = this;
    const now = this.shown.spotOf(piece);
    const next = ((now ?? hand ?? { turn: 0 }).turn + 1) % hall.turnsOf(piece);
    this.chosen = piece;
    if (!now || hand?.over) {
      this.hand = { piece, turn: next, over: hand?.over ?? null };
      return this.#tell(null);
    }
    const last = this.#turning;
    const wishes = [cell === last?.pressed ? null : cell, last?.pivot];
    const pivot = wishes.find((it) => now.cells.includes(it ?? -1)) ?? now.cells[0];
    const spot = hall.turned(piece, pivot);
    if (spot === undefined) this.#tell(word("noRoomToTurn", { piece: phraseFor(hall, piece) }));
    else this.#move(hall.with(piece, spot));
    this.#turning = { pivot, pressed: cell };
  }

  /** @param {number | null} piece */
  takeBack(piece = this.chosen) {
    if (piece !== null) this.#move(this.hall.with(piece, null));
  }

  startOver() {
    this.chosen = null;
    this.#move(new Hall(this.hall.cargo, this.puzzle));
  }

  /** @param {Hall[]} past That of an earlier attempt, which this one carries on. */
  remember(past) {
    this.past = past;
    this.#changed();
  }

  undo() {
    const before = this.past.pop();
    if (before) this.#stand(before);
  }

  /** Show the hint's next page. After the last, make its move. */
  ask() {
    if (this.isSolved) return;
    const { move } = this;
    if (move) {
      this.chosen = move.piece;
      return this.#move(this.hall.with(move.piece, move.spot));
    }
    this.pageNumber = this.hint ? this.pageNumber + 1 : 0;
    this.hint ??= hintFor(this.hall, this.pictured);
    this.#progress.note(this.puzzle, { hinted: true });
    this.letGo();
  }

  closeHint() {
    this.hint = null;
    this.letGo();
  }

  /** @param {Hall} hall */
  #move(hall) {
    if (String(hall.placement) === String(this.hall.placement)) return this.letGo();
    this.past.push(this.hall);
    this.#stand(hall);
  }

  /** @param {Hall} hall */
  #stand(hall) {
    this.hall = hall;
    this.isSolved = isSolved(hall);
    this.hint = this.#turning = null;
    this.pictured = [];
    this.#progress.note(this.puzzle, { placement: hall.placement });
    const { solved, hinted } = this.#progress.entry(this.puzzle);
    if (this.isSolved && !solved) {
      this.#progress.note(this.puzzle, { solved: hinted ? "withHints" : "alone" });
    }
    this.letGo();
  }

  /** @param {string | null} refused */
  #tell(refused) {
    this.refused = refused;
    this.#changed();
  }
}

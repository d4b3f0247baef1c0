/** Playing with keys alone, or with a screen reader. */

import { WIDTH, blockOf, cellUnder } from "../game/cells.js";

/** @import {Attempt} from "../game/attempt.js" */
/** @import {Board} from "./board.js" */

/** @type {Record<string, number[] | undefined>} */
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowDown: [0, -1], ArrowUp: [0, 1] };
const OFF_CENTRE = 0.01; // So that a piece of two cells lies east or north of the cursor.

/**
 * @param {Attempt} attempt
 * @param {Board} board
 * @param {KeyboardEvent} event
 */
export function pressKey(attempt, board, event) {
  const isOnBoard = event.target === board.cells[board.cursor];
  const underCursor = isOnBoard ? piecesOn(attempt, board.cursor) : [];
  const { hall, hand, chosen } = attempt;
  const turning = hand?.piece ?? underCursor.find((piece) => hall.turnsOf(piece) > 1) ?? chosen;
  const arrow = ARROWS[event.key];
  const key = event.key.toLowerCase();
  if (event.altKey || ((event.ctrlKey || event.metaKey) && key !== "z")) return;

  if (arrow && isOnBoard) moveCursor(attempt, board, arrow);
  else if (key === "r") attempt.turn(turning, board.cursor);
  else if (key === "z") attempt.undo();
  else if (key === "h") attempt.ask();
  else if (key === "escape" && hand) attempt.letGo();
  else if (key === "escape") attempt.closeHint();
  else if (key === "delete" || key === "backspace") {
    attempt.takeBack(hand?.piece ?? underCursor.at(-1) ?? chosen);
  } else return;
  event.preventDefault();
}

/**
 * Take a piece from the tray, and go to the board with it.
 * @param {Attempt} attempt
 * @param {Board} board
 * @param {number} piece
 */
export function takeByKeyboard(attempt, board, piece) {
  const cells = attempt.hall.spotOf(piece)?.cells;
  const middle = cells && blockOf(cells).centre.map((along) => along - OFF_CENTRE);
  board.focus((middle && cellUnder(middle)) ?? board.cursor);
  attempt.hold(piece, pointOn(board.cursor));
}

/**
 * Enter on a cell puts down what is in the hand, or else picks up what is there.
 * @param {Attempt} attempt
 * @param {number} cell
 */
export function enter(attempt, cell) {
  if (attempt.hand) return attempt.place(pointOn(cell));
  const piece = piecesOn(attempt, cell).at(-1) ?? attempt.hall.waiting.at(0);
  if (piece !== undefined) attempt.hold(piece, pointOn(cell));
}

/**
 * @param {Attempt} attempt
 * @param {Board} board
 * @param {number[]} way
 */
function moveCursor(attempt, board, [east, north]) {
  const [x, y] = pointOn(board.cursor);
  if (cellUnder([x + east, y + north]) !== null) board.focus(board.cursor + east + north * WIDTH);
  if (attempt.hand) attempt.hold(attempt.hand.piece, pointOn(board.cursor));
}

/**
 * The free pieces on a cell, furniture first.
 * @param {Attempt} attempt
 * @param {number} cell
 */
function piecesOn({ hall }, cell) {
  return hall.free.filter((piece) => hall.spotOf(piece)?.cells.includes(cell));
}

/** @param {number} cell */
function pointOn(cell) {
  return blockOf([cell]).centre.map((along) => along + OFF_CENTRE);
}

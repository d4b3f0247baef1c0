/** Taps, clicks and drags. */

import { minus } from "../drawing/lens.js";
import { WIDTH, blockOf, cellUnder } from "../game/cells.js";
import { enter, takeByKeyboard } from "./keyboard.js";

/** @import {Point} from "../cargo.js" */
/** @import {Attempt} from "../game/attempt.js" */
/** @import {Board} from "./board.js" */
/** @import {Tray} from "./tray.js" */

const LEAST_DRAG = 8; // In pixels.
const FORGIVEN = 0.6; // A piece that is dropped this near the hall, in cells, goes in.

/**
 * @param {Attempt} attempt
 * @param {Board} board
 * @param {Tray} tray
 */
export function listenToPointer(attempt, board, tray) {
  board.cells.forEach((button, cell) => {
    onActivation(button, () => enter(attempt, cell));
  });
  board.element.addEventListener("pointerdown", (down) => {
    const point = board.floorUnder(down);
    const piece = pieceAt(attempt, board, point);
    const cells = piece === undefined ? null : attempt.hall.spotOf(piece)?.cells;
    const grip = cells ? minus(point, blockOf(cells).centre) : [0, 0, 0];
    follow(attempt, board, down, piece, grip, () => tap(attempt, point, piece));
  });
  board.element.addEventListener("pointermove", (event) => {
    const { hand } = attempt;
    const isHovering = event.pointerType === "mouse" && !event.buttons;
    if (hand && isHovering) attempt.hold(hand.piece, nearHall(board.floorUnder(event), 0));
  });
  board.element.addEventListener("contextmenu", (event) => event.preventDefault());
  tray.buttons.forEach((button, piece) => {
    const toggle = () => (attempt.hand?.piece === piece ? attempt.letGo() : attempt.hold(piece));
    button.addEventListener("pointerdown", (down) => {
      follow(attempt, board, down, piece, [0, 0, 0], toggle);
    });
    onActivation(button, () => takeByKeyboard(attempt, board, piece));
  });
}

/**
 * Act on a click that no press led to. Some screen readers send both, which must count once.
 * @param {HTMLButtonElement} button
 * @param {() => void} act
 */
function onActivation(button, act) {
  let wasPressed = false;
  button.addEventListener("pointerdown", () => (wasPressed = true));
  button.addEventListener("keydown", () => (wasPressed = false));
  button.addEventListener("click", ({ detail }) => {
    if (!detail && !wasPressed) act();
    wasPressed = false;
  });
}

/**
 * Follow a press until it ends as a tap, or as a drag of `piece`.
 * @param {Attempt} attempt
 * @param {Board} board
 * @param {PointerEvent} down
 * @param {number | undefined} piece
 * @param {Point} grip From the piece's middle to where it was grasped.
 * @param {() => void} tapped
 */
function follow(attempt, board, down, piece, grip, tapped) {
  if (!down.isPrimary || down.button) return;
  const listening = new AbortController();
  let hasMoved = false;
  /**
   * @param {"pointermove" | "pointerup" | "pointercancel"} type
   * @param {(event: PointerEvent) => void} act
   */
  const on = (type, act) => {
    const { signal } = listening;
    addEventListener(type, (event) => event.pointerId === down.pointerId && act(event), { signal });
  };
  on("pointermove", (event) => {
    const distance = Math.hypot(event.clientX - down.clientX, event.clientY - down.clientY);
    hasMoved ||= distance > LEAST_DRAG;
    if (!hasMoved || piece === undefined) return;
    attempt.hold(piece, nearHall(minus(board.floorUnder(event), grip), FORGIVEN));
  });
  on("pointerup", () => {
    listening.abort();
    if (!hasMoved) tapped();
    else if (piece !== undefined && attempt.hand) attempt.drop();
  });
  on("pointercancel", () => {
    listening.abort();
    if (hasMoved) attempt.letGo();
  });
}

/**
 * A tap puts down what is in the hand, turns furniture, and picks up what doesn't turn.
 * @param {Attempt} attempt
 * @param {Point} point
 * @param {number | undefined} piece
 */
function tap(attempt, point, piece) {
  const cell = cellUnder(point);
  if (!attempt.hand && piece !== undefined) {
    return attempt.hall.turnsOf(piece) > 1 ? attempt.turn(piece, cell) : attempt.hold(piece);
  }
  if (cell === null) return attempt.letGo();
  attempt.place(point);
}

/**
 * The free piece that is drawn at a point of the floor, or else one that stands on its cell.
 * @param {Attempt} attempt
 * @param {Board} board
 * @param {Point} point
 */
function pieceAt({ hall }, board, point) {
  const cell = cellUnder(point) ?? -1;
  const isOnCell = (/** @type {number} */ piece) => hall.spotOf(piece)?.cells.includes(cell);
  return board.pieceBefore(point) ?? hall.free.find(isOnCell);
}

/**
 * The nearest point in the hall, or null if that is more than `reach` away.
 * @param {Point} point
 * @param {number} reach
 */
function nearHall(point, reach) {
  const inside = point.map((along) => Math.min(Math.max(along, 0), WIDTH));
  return Math.hypot(...minus(point, inside).slice(0, 2)) <= reach ? inside : null;
}

/** Pieces, cells and keyholes in words. */

import { cellName } from "./cells.js";
import { say, word } from "./words.js";

/** @import {Door} from "../cargo.js" */
/** @import {Hall} from "./hall.js" */

/**
 * @param {Hall} hall
 * @param {number} piece
 */
export function phraseFor(hall, piece) {
  return say(hall.puzzle.pieces[piece].phrase);
}

/**
 * A standing ghost, with its cell.
 * @param {Hall} hall
 * @param {number} ghost
 */
export function ghostPhrase(hall, ghost) {
  const piece = phraseFor(hall, ghost);
  return hall.isFree(ghost) ? word("on", { piece, cells: placeOf(hall, ghost) }) : piece;
}

/** @param {Door[]} doors */
export function doorsPhrase(doors) {
  const names = doors.map(({ name }) => name);
  const [some, last] = [names.slice(0, -1).join(", "), names[names.length - 1]];
  if (!some) return word("oneDoor", { door: last });
  return word("doors", { doors: word("and", { some, last }) });
}

/**
 * "c3", or "c3-c4 (facing east)" for a piece that turns.
 * @param {Hall} hall
 * @param {number} piece
 */
export function placeOf(hall, piece) {
  const spot = hall.spotOf(piece);
  if (!spot) return word("waiting");
  const cells = spot.cells.map(cellName).join("-");
  return hall.turnsOf(piece) > 1 ? facing(cells, spot.turn) : cells;
}

/**
 * @param {string} text
 * @param {number} turn
 */
export function facing(text, turn) {
  const sides = [word("south"), word("east"), word("north"), word("west")][turn];
  return word("facing", { cells: text, sides });
}

/**
 * @param {Hall} hall
 * @param {number} piece
 */
export function pieceLabel(hall, piece) {
  const name = say(hall.puzzle.pieces[piece].name);
  return word("labelled", { name, facts: placeOf(hall, piece) });
}

/**
 * @param {Hall} hall
 * @param {number} cell
 */
export function cellLabel(hall, cell) {
  const facts = hall.standing
    .filter(({ spot }) => spot.cells.includes(cell))
    .map(({ piece }) => {
      const name = say(hall.puzzle.pieces[piece].name);
      return hall.isFree(piece) ? name : word("locked", { name });
    });
  if (!facts.length) facts.push(word("empty"));
  if (hall.puzzle.pieces.some(({ barred }) => barred.includes(cell))) {
    facts.push(word("noFurniture"));
  }
  return word("labelled", { name: cellName(cell), facts: facts.join(", ") });
}

/**
 * @param {Hall} hall
 * @param {Door} door
 * @param {number[]} showing The ghosts in its picture.
 */
export function keyholeLabel(hall, door, showing) {
  const ghosts = showing.map((ghost) => ghostPhrase(hall, ghost));
  if (!ghosts.length) return word("showsNobody", { door: door.name });
  return word("shows", { door: door.name, ghosts: ghosts.join(", ") });
}

/**
 * Why a piece can't take a spot, or null if it can.
 * @param {Hall} hall
 * @param {number} piece
 * @param {number} spot
 */
export function refusal(hall, piece, spot) {
  const obstacle = hall.obstacle(piece, spot);
  if (!obstacle) return null;
  const cell = cellName(obstacle.cell);
  if (obstacle.rival === undefined) return word("barred", { cell });
  const other = phraseFor(hall, obstacle.rival);
  return word("taken", { piece: phraseFor(hall, piece), cell, other });
}

/** What is drawn on the board's floor and over its pieces, as SVG in a square of side 1. */

import { MOVE_DEPTH } from "../game/attempt.js";
import { blockOf } from "../game/cells.js";
import { svg } from "./elements.js";

/** @import {Point, Puzzle} from "../cargo.js" */
/** @import {Lens} from "../drawing/lens.js" */
/** @import {Attempt} from "../game/attempt.js" */

// `style.css` has this many inks. More fields of view than that would only be a tangle.
const INKS = 6;

/**
 * The class that gives a door its ink.
 * @param {Puzzle} puzzle
 * @param {number} door
 */
export function inkOf(puzzle, door) {
  return `ink-${puzzle.doors.length > INKS ? 0 : door}`;
}

/**
 * @param {Lens} lens
 * @param {Attempt} attempt
 */
export function floorMarks(lens, { puzzle, shown, hand, aim, chosen, hint, depth, isSolved }) {
  const fields = puzzle.doors.length > INKS ? [] : puzzle.doors;
  const barred = new Set(puzzle.pieces.flatMap((piece) => piece.barred));
  const isRefused = hand && aim !== null && shown.obstacle(hand.piece, aim);
  const hinted = depth < MOVE_DEPTH ? (hint?.steps[0]?.cells ?? []) : [];
  const footings = (isSolved && !hand ? [] : shown.free).flatMap((piece) => {
    const kind = piece !== chosen ? "free" : isRefused ? "free refused" : "free chosen";
    return (shown.spotOf(piece)?.cells ?? []).map((cell) => square(lens, cell, kind));
  });
  return [
    ...fields.flatMap(({ field, fringe }, door) => [
      shape(lens, "polygon", `fringe ${inkOf(puzzle, door)}`, fringe),
      shape(lens, "polygon", `field ${inkOf(puzzle, door)}`, field),
    ]),
    ...[...barred].flatMap((cell) => {
      const [a, b, c, d] = squareRound(cell, 0.3);
      return [[a, c], [b, d]].map((ends) => shape(lens, "polyline", "barred", ends));
    }),
    ...footings,
    ...hinted.map((cell) => square(lens, cell, "hinted")),
  ];
}

/**
 * The lines of sight that a hint speaks of, and in the end the cells of its move.
 * @param {Lens} lens
 * @param {Attempt} attempt
 */
export function hintMarks(lens, { hall, hint, depth }) {
  if (!hint) return [];
  if (depth < MOVE_DEPTH) {
    const steps = depth === 1 ? hint.steps.slice(0, 1) : hint.steps;
    // Along the floor: at the eye's height a line would seem to come from the next door.
    const rays = steps.flatMap((step) => step.rays).map((ray) => ray.map(([x, y]) => [x, y, 0]));
    return ["edge", "ray"].flatMap((kind) => rays.map((ray) => shape(lens, "polyline", kind, ray)));
  }
  const spot = hall.with(hint.piece, hint.spot).spotOf(hint.piece) ?? hall.spotOf(hint.piece);
  const cells = spot?.cells ?? [];
  return cells.flatMap((cell) => [square(lens, cell, "edge move"), square(lens, cell, "ray")]);
}

/**
 * Anticlockwise from the south-west.
 * @param {number} cell
 * @param {number} half
 */
export function squareRound(cell, half) {
  const [x, y] = blockOf([cell]).centre;
  return [[-1, -1], [1, -1], [1, 1], [-1, 1]].map(([a, b]) => [x + a * half, y + b * half, 0]);
}

/** @type {(lens: Lens, cell: number, kind: string) => SVGElement} */
const square = (lens, cell, kind) => shape(lens, "polygon", kind, squareRound(cell, 0.46));

/**
 * @param {Lens} lens
 * @param {"polygon" | "polyline"} tag
 * @param {string} kind
 * @param {Point[]} points
 */
function shape(lens, tag, kind, points) {
  return svg(tag, { class: kind, points: points.map((point) => lens.project(point)).join(" ") });
}

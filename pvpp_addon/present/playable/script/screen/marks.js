/** What is drawn on the board's floor and over its pieces, as SVG in a square of side 1. */

import { moved } from "../drawing/lens.js";
import { blockOf } from "../game/cells.js";
import { svg } from "./elements.js";

/** @import {Point, Puzzle} from "../cargo.js" */
/** @import {Lens} from "../drawing/lens.js" */
/** @import {Attempt} from "../game/attempt.js" */
/** @import {Hall} from "../game/hall.js" */

// `style.css` has this many inks. More fields of view than that would only be a tangle.
const INKS = 6;
// Ahead of the glass, and to its side.
const ARROW = [[0, 0.07], [0.4, 0.07], [0.4, 0.2], [0.7, 0], [0.4, -0.2], [0.4, -0.07], [0, -0.07]];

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
export function floorMarks(lens, { puzzle, shown, hand, aim, chosen, page, isSolved }) {
  const fields = puzzle.doors.length > INKS ? [] : puzzle.doors;
  const barred = new Set(puzzle.pieces.flatMap((piece) => piece.barred));
  const isRefused = hand && aim !== null && shown.obstacle(hand.piece, aim);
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
    ...(page?.cells ?? []).map((cell) => square(lens, cell, "hinted")),
    ...mirrorArrows(shown).map((arrow) => shape(lens, "polygon", "facing", arrow)),
  ];
}

/**
 * An arrow on the floor before the largest pane of each mirror, unless that lies flat.
 * @param {Hall} hall
 */
function mirrorArrows(hall) {
  return hall.standing.flatMap(({ spot, model: { panes, bounds } }) => {
    const [a, b, c, d] = panes.at(0)?.plane ?? [0, 0, 1, 0];
    if (Math.abs(c) > 0.5) return [];
    const [x, y, z] = bounds[0].map((low, axis) => (low + bounds[1][axis]) / 2);
    const behind = -(a * x + b * y + c * z + d);
    const corners = ARROW.map(([ahead, aside]) => {
      return [x + a * (behind + ahead) - b * aside, y + b * (behind + ahead) + a * aside, 0];
    });
    return [corners.map((corner) => moved(new DOMMatrix(spot.matrix), corner))];
  });
}

/**
 * A dot on a place of one cell, and a bar along a longer one.
 * @param {number[]} cells
 */
function placeMark(cells) {
  const { centre } = blockOf(cells);
  return [...cells, cells[0]].map((cell) => {
    return blockOf([cell]).centre.map((along, axis) => 0.4 * along + 0.6 * centre[axis]);
  });
}

/**
 * The lines of sight and the places that a hint's page speaks of, or the cells of its move.
 * @param {Lens} lens
 * @param {Attempt} attempt
 */
export function hintMarks(lens, { hall, page, move }) {
  if (!move) {
    // Along the floor: at the eye's height a line would seem to come from the next door.
    const rays = (page?.rays ?? []).map((ray) => ray.map(([x, y]) => [x, y, 0]));
    const { piece = 0, left = [] } = page?.places ?? {};
    const places = left.map((spot) => placeMark(hall.spotsFor(piece)[spot].cells));
    /** @type {(lines: Point[][], kinds: string[]) => SVGElement[]} */
    const drawn = (lines, kinds) => {
      return kinds.flatMap((kind) => lines.map((line) => shape(lens, "polyline", kind, line)));
    };
    return [...drawn(places, ["edge wide", "place"]), ...drawn(rays, ["edge", "ray"])];
  }
  const spot = hall.with(move.piece, move.spot).spotOf(move.piece) ?? hall.spotOf(move.piece);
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

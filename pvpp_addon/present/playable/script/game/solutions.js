/** Compares a hall with the solver's complete list. Swaps and symmetric turns count alike. */

/** @import {Hall} from "./hall.js" */

/**
 * Whether a piece stands on a spot of another, which it can be swapped with.
 * @param {Hall} hall
 * @param {number} piece
 * @param {number} other
 * @param {number} spot
 */
export function standsFor(hall, piece, other, spot) {
  const { pieces } = hall.puzzle;
  return pieces[piece].likeness === pieces[other].likeness && hall.spotOf(piece)?.same === spot;
}

/**
 * The solution that leaves the fewest placed pieces wrong, and those pieces.
 * @param {Hall} hall
 */
export function nearestSolution(hall) {
  const placed = hall.free.filter((piece) => hall.spotOf(piece));
  let nearest = { solution: hall.puzzle.solutions[0], wrong: placed };
  for (const solution of hall.puzzle.solutions) {
    const wrong = placed.filter(
      (piece) => !solution.some((spot, other) => standsFor(hall, piece, other, spot)),
    );
    if (wrong.length < nearest.wrong.length) nearest = { solution, wrong };
    if (!nearest.wrong.length) break;
  }
  return nearest;
}

/**
 * Like pieces are rivals, so no two of them can stand for the same spot.
 * @param {Hall} hall
 */
export function isSolved(hall) {
  return !hall.waiting.length && !nearestSolution(hall).wrong.length;
}

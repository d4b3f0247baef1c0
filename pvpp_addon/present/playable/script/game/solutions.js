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
  return hall.areAlike(piece, other) && hall.spotOf(piece)?.same === spot;
}

/**
 * The spot on a piece's own cells where a solution has it or one like it, however turned.
 * @param {Hall} hall
 * @param {number} piece
 * @param {number[]} solution
 */
export function onItsCells(hall, piece, solution) {
  const [spots, cells] = [hall.spotsFor(piece), String(hall.spotOf(piece)?.cells)];
  return solution.find((spot, other) => {
    return hall.areAlike(piece, other) && String(spots[spot].cells) === cells;
  });
}

/**
 * The solution that leaves the fewest placed pieces wrong, and those pieces. Of several, the one
 * in which most of them only have to turn.
 * @param {Hall} hall
 */
export function nearestSolution(hall) {
  const placed = hall.free.filter((piece) => hall.spotOf(piece));
  let nearest = { solution: hall.puzzle.solutions[0], wrong: placed, astray: Infinity };
  for (const solution of hall.puzzle.solutions) {
    const wrong = placed.filter(
      (piece) => !solution.some((spot, other) => standsFor(hall, piece, other, spot)),
    );
    if (wrong.length > nearest.wrong.length) continue;
    const astray = wrong.filter((piece) => onItsCells(hall, piece, solution) === undefined).length;
    if (wrong.length < nearest.wrong.length || astray < nearest.astray) {
      nearest = { solution, wrong, astray };
    }
    if (!wrong.length) break;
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

/** The next hint, put together from the deducer's steps and the solver's list. */

import { phraseFor, placeOf } from "./naming.js";
import { nearestSolution, standsFor } from "./solutions.js";
import { say, sentence, word } from "./words.js";

/** @import {Step} from "../cargo.js" */
/** @import {Hall} from "./hall.js" */

/**
 * @typedef {object} Hint
 * @property {string[]} depths Where to look, why, and the move.
 * @property {Step[]} steps Those that it rests on, to be drawn.
 * @property {number} piece
 * @property {number | null} spot Where the piece goes, or null to take it back.
 */

/**
 * @param {Hall} hall One that is not solved.
 * @returns {Hint}
 */
export function hintFor(hall) {
  const { solution, wrong } = nearestSolution(hall);
  return wrong.length ? correction(hall, wrong[0], solution) : nextPiece(hall, solution);
}

/**
 * The steps up to the first that places a piece whose spot is still empty.
 * @param {Hall} hall
 * @param {number[]} solution
 */
function nextPiece(hall, solution) {
  const { pieces, steps } = hall.puzzle;
  /** @type {(piece: number, spot: number) => boolean} */
  const isFilled = (piece, spot) => hall.free.some((each) => standsFor(hall, each, piece, spot));
  const done = steps.filter(({ piece, left }) => left.length === 1 && isFilled(piece, left[0]));
  const ahead = steps.filter((step) => !done.some(({ piece }) => piece === step.piece));
  const reasons = ahead.slice(0, ahead.findIndex(({ left }) => left.length === 1) + 1);
  const last = reasons.at(-1);
  const named = last?.piece ?? solution.findIndex((spot, piece) => !isFilled(piece, spot));
  const spot = last?.left[0] ?? solution[named];
  const alike = hall.waiting.filter((each) => pieces[each].likeness === pieces[named].likeness);
  const piece = alike.includes(named) ? named : alike[0];

  const why = reasons.flatMap((step) => [step.why, ...(step === last ? [] : [step.conclusion])]);
  const called = phraseFor(hall, piece);
  const swap = word("swapped", { piece: called, other: phraseFor(hall, named) });
  const move = word("put", { piece: called, cells: placeOf(hall.with(piece, spot), piece) });
  const sentences = [...why.map(say), ...(piece === named ? [] : [swap])];
  return { depths: depths(called, reasons, sentences, move), steps: reasons, piece, spot };
}

/**
 * The steps about a wrong piece, up to the one that rules its spot out.
 * @param {Hall} hall
 * @param {number} piece
 * @param {number[]} solution
 */
function correction(hall, piece, solution) {
  const { pieces, steps } = hall.puzzle;
  const spots = hall.spotsFor(piece);
  const { same, cells } = spots[hall.placement[piece] ?? 0];
  const alike = hall.free.filter((each) => pieces[each].likeness === pieces[piece].likeness);
  // What a step rules out for one piece may still be right for its twin.
  const own = alike.length > 1 ? [] : steps.filter((step) => step.piece === piece);
  const reasons = own.slice(0, own.findIndex(({ ruledOut }) => ruledOut.includes(same)) + 1);
  const turned = alike
    .map((each) => solution[each])
    .find((spot) => String(spots[spot].cells) === String(cells));

  const called = { piece: phraseFor(hall, piece) };
  const why = [...reasons.map((step) => say(step.why)), word("cannotStay", called)];
  const move = turned === undefined ? word("belongsElsewhere", called) : word("mustTurn", called);
  const texts = depths(called.piece, reasons.slice(-1), why, move);
  return { depths: texts, steps: reasons.slice(-1), piece, spot: turned ?? null };
}

/**
 * @param {string} piece
 * @param {Step[]} reasons With none, the hint says that it only knows the answer.
 * @param {string[]} why
 * @param {string} move
 */
function depths(piece, reasons, why, move) {
  if (!reasons.length) return [word("thinkAbout", { piece }), word("noReason"), move].map(sentence);
  return [say(reasons[0].look), why.map(sentence).join(" "), sentence(move)];
}

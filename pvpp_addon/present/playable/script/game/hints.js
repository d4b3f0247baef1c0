/** The next hint, put together from the deducer's reasons and the solver's list. */

import { doorsPhrase, ghostPhrase, phraseFor, placeOf } from "./naming.js";
import { nearestSolution, onItsCells, standsFor } from "./solutions.js";
import { say, sentence, word } from "./words.js";

/** @import {Point, Reason, Step} from "../cargo.js" */
/** @import {Hall} from "./hall.js" */

/**
 * @typedef {object} Page What is told and drawn at one time.
 * @property {string} text
 * @property {string} [heading]
 * @property {number[]} [cells] Those to look at.
 * @property {Point[][]} [rays]
 * @property {{piece: number, left: number[]}} [places] Where a piece can still go.
 */

/**
 * @typedef {object} Hint
 * @property {Page[]} pages Where to look, each reason, and the move.
 * @property {number} piece
 * @property {number | null} spot Where the piece goes, or null to take it back.
 */

/**
 * @param {Hall} hall One that is not solved.
 * @param {number[][]} pictured The ghosts that each keyhole shows, as far as that is known.
 * @returns {Hint}
 */
export function hintFor(hall, pictured) {
  const { solution, wrong } = nearestSolution(hall);
  return wrong.length ? correction(hall, wrong, solution, pictured) : nextPiece(hall, solution);
}

/** @type {(hall: Hall, piece: number, spot: number) => boolean} */
const isFilled = (hall, piece, spot) => hall.free.some((it) => standsFor(hall, it, piece, spot));

/**
 * The steps, less those about pieces that stand where they lead: the board says more.
 * @param {Hall} hall
 */
function stepsAhead(hall) {
  const { steps } = hall.puzzle;
  const done = steps.filter((it) => it.left.length === 1 && isFilled(hall, it.piece, it.left[0]));
  return steps.filter((step) => !done.some(({ piece }) => piece === step.piece));
}

/**
 * The steps up to the first that places a piece whose spot is still empty.
 * @param {Hall} hall
 * @param {number[]} solution
 */
function nextPiece(hall, solution) {
  const ahead = stepsAhead(hall);
  const steps = ahead.slice(0, ahead.findIndex(({ left }) => left.length === 1) + 1);
  const last = steps.at(-1);
  const named = last?.piece ?? solution.findIndex((spot, piece) => !isFilled(hall, piece, spot));
  const spot = last?.left[0] ?? solution[named];
  const alike = hall.waiting.filter((each) => hall.areAlike(each, named));
  const piece = alike.includes(named) ? named : alike[0];

  const called = phraseFor(hall, piece);
  const swap = word("swapped", { piece: called, other: phraseFor(hall, named) });
  const move = word("put", { piece: called, cells: placeOf(hall.with(piece, spot), piece) });
  const told = last ? reasoned(steps, [], piece === named ? [] : [swap]) : unreasoned(called);
  return { pages: [...told, { text: sentence(move) }], piece, spot };
}

/**
 * The wrong piece that is quickest to explain, and what to do with it.
 * @param {Hall} hall
 * @param {number[]} wrong
 * @param {number[]} solution
 * @param {number[][]} pictured
 */
function correction(hall, wrong, solution, pictured) {
  const isGhost = (/** @type {number} */ piece) => hall.puzzle.pieces[piece].isGhost;
  const isFurnished = hall.waiting.every(isGhost);
  const furniture = wrong.filter((piece) => !isGhost(piece));
  // Among the right furniture, a ghost that shows needs no more reason than that.
  const showing = pictured.flat().filter(() => isFurnished);
  const plain = furniture.length ? undefined : wrong.find((ghost) => showing.includes(ghost));
  const [argued] = (furniture.length ? furniture : wrong)
    .map((piece) => ({ piece, told: against(hall, piece) }))
    .sort((a, b) => (a.told?.length ?? Infinity) - (b.told?.length ?? Infinity) || 0);
  const piece = plain ?? argued.piece;
  const called = { piece: phraseFor(hall, piece) };
  const seen = plain ?? (argued.told ? undefined : showing.find((it) => !wrong.includes(it)));
  const told = seen === undefined ? argued.told : inSight(hall, seen, pictured);

  const spot = onItsCells(hall, piece, solution) ?? null;
  const fitsAny = hall.puzzle.solutions.some((it) => onItsCells(hall, piece, it) !== undefined);
  const away = fitsAny ? word("doesNotFit", called) : word("belongsElsewhere", called);
  const text = sentence(spot === null ? away : word("mustTurn", called));
  return { pages: [...(told ?? unreasoned(called.piece)), { text }], piece, spot };
}

/**
 * The deducer's case against a piece's spot, or null if it has none.
 * @param {Hall} hall
 * @param {number} piece
 */
function against(hall, piece) {
  const { steps, refutations } = hall.puzzle;
  const called = { piece: phraseFor(hall, piece) };
  const refuted = refutations.find((each) => standsFor(hall, piece, each.piece, each.spot));
  if (refuted) {
    const other = phraseFor(hall, refuted.piece);
    const swap = piece === refuted.piece ? [] : [word("swapped", { ...called, other })];
    return reasoned(refuted.reasons, [...swap, word("suppose", { piece: other })], []);
  }
  const closing = steps.find((step) => {
    return step.closed.some((spot) => standsFor(hall, piece, step.piece, spot));
  });
  if (!closing) return null;
  const before = stepsAhead(hall).filter((step) => steps.indexOf(step) < steps.indexOf(closing));
  return reasoned([...before, closing], [], [word("cannotStay", called)]);
}

/**
 * Where to look, and a page for each reason. The last conclusion would give the move away, so that
 * page only marks the places that the earlier ones left.
 * @param {(Reason | Step)[]} reasons
 * @param {string[]} opening
 * @param {string[]} ending
 * @returns {Page[]}
 */
function reasoned(reasons, opening, ending) {
  const count = reasons.length;
  const pages = reasons.map((reason, index) => {
    const [step, isLast] = ["piece" in reason ? reason : null, index === count - 1];
    const earlier = reasons.slice(0, index).filter((each) => "piece" in each);
    const own = earlier.filter(({ piece }) => piece === step?.piece);
    const after = isLast || !step ? ending : [say(step.conclusion)];
    return {
      heading: count > 1 ? word("reasonNumber", { number: index + 1, count }) : undefined,
      text: [...(index ? [] : opening), say(reason.why), ...after].map(sentence).join(" "),
      cells: reason.cells,
      rays: reason.rays,
      places: (isLast ? own.at(-1) : step) ?? undefined,
    };
  });
  const [{ look, cells, rays }] = reasons;
  return [{ text: say(look), cells, rays }, ...pages];
}

/**
 * @param {Hall} hall
 * @param {number} ghost
 * @param {number[][]} pictured
 * @returns {Page[]}
 */
function inSight(hall, ghost, pictured) {
  const doors = hall.puzzle.doors.filter((_, door) => pictured[door].includes(ghost));
  const jobs = word("from", { ghost: ghostPhrase(hall, ghost), doors: doorsPhrase(doors) });
  const { cells = [], matrix = [] } = hall.spotOf(ghost) ?? {};
  // With a mirror about, a straight line might not be the way that the ghost is seen.
  const rays = hall.hasMirror ? [] : doors.map(({ eye }) => [eye, matrix.slice(12, 15)]);
  const texts = [word("lookAt", { jobs }), word("inSight", { jobs })];
  return texts.map((text) => ({ text: sentence(text), cells, rays }));
}

/** @param {string} piece */
function unreasoned(piece) {
  const texts = [word("thinkAbout", { piece }), word("noReason", { piece })];
  return texts.map((text) => ({ text: sentence(text) }));
}

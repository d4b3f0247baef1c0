/** The one thing that the page says at each moment. */

import { facing, phraseFor, placeOf } from "../game/naming.js";
import { nearestSolution } from "../game/solutions.js";
import { say, sentence, word } from "../game/words.js";

/** @import {Attempt} from "../game/attempt.js" */

/**
 * @param {Attempt} attempt
 * @param {number[]} showing The ghosts that the keyholes show.
 * @param {boolean} isLast Whether it was the last puzzle to solve, of several.
 * @returns {{kind: string, text: string, heading?: string}}
 */
export function captionFor(attempt, showing, isLast) {
  const { hall, shown, puzzle, hand, page, refused } = attempt;
  if (refused) return { kind: "refused", text: sentence(refused) };
  if (hand && (hand.over || !page)) {
    const piece = phraseFor(hall, hand.piece);
    const aiming = word("on", { piece, cells: placeOf(shown, hand.piece) });
    const asking = word("holding", { piece: hand.turn ? facing(piece, hand.turn) : piece });
    return { kind: "holding", text: sentence(hand.over ? aiming : asking) };
  }
  if (attempt.isSolved) {
    const news = isLast ? [word("solved"), word("wholePack")] : [word("solved")];
    return { kind: "solved", text: news.map(sentence).join(" ") };
  }
  if (page) {
    const key = page.places && word("placesLeft", { piece: phraseFor(hall, page.places.piece) });
    const heading = [page.heading, key].filter(Boolean).join(" · ");
    return { kind: "hint", text: page.text, heading };
  }
  if (hall.waiting.length) return { kind: "task", text: say(puzzle.note ?? puzzle.task) };
  if (showing.length) {
    const count = showing.length;
    return { kind: "seen", text: sentence(count > 1 ? word("seen", { count }) : word("seenOne")) };
  }
  // The solver says no, and it is right: what shows of some ghost is too thin to draw.
  const piece = phraseFor(hall, nearestSolution(hall).wrong[0]);
  return { kind: "sliver", text: word("sliver", { piece }) };
}

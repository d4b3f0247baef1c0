/** What opens over the game: the list of puzzles, the rules, and a keyhole from close by. */

import { say, word } from "../game/words.js";
import { button, html, icon } from "./elements.js";

/** @import {Cargo, Puzzle} from "../cargo.js" */
/** @import {Progress} from "../game/progress.js" */

/**
 * @param {string} kind
 * @param {string} title
 * @param {(Node | null)[]} content
 */
export function openSheet(kind, title, ...content) {
  const close = button("close", word("close"), () => sheet.close());
  const header = html("header", {}, html("h2", { dir: "auto" }, title), close);
  const body = html("div", {}, header, ...content);
  const sheet = html("dialog", { class: kind, "aria-label": title }, body);
  sheet.addEventListener("close", () => sheet.remove());
  sheet.addEventListener("click", ({ target }) => target === sheet && sheet.close());
  document.body.append(sheet);
  sheet.showModal();
  return sheet;
}

/**
 * @param {Cargo} cargo
 * @param {Progress} progress
 * @param {number} current
 * @param {(number: number) => void} open
 */
export function showPuzzles(cargo, progress, current, open) {
  const row = (/** @type {number} */ number) => {
    const puzzle = cargo.puzzles[number];
    const { solved } = progress.entry(puzzle);
    const mark = icon(solved === "alone" ? "star" : "tick");
    const how = solved === "alone" ? word("alone") : word("withHints");
    const made = html(
      "button",
      { "aria-current": String(number === current) },
      html("b", {}, String(number + 1)),
      html("span", { dir: "auto" }, say(puzzle.title)),
      html("small", {}, puzzle.level && say(puzzle.level)),
      html("i", solved ? { role: "img", "aria-label": how, title: how } : {}, solved ? mark : null),
    );
    made.addEventListener("click", () => {
      sheet.close();
      open(number);
    });
    return html("li", {}, made);
  };
  const count = cargo.puzzles.filter((puzzle) => progress.entry(puzzle).solved).length;
  const sheet = openSheet(
    "puzzles",
    say(cargo.title),
    html("p", {}, word("solvedCount", { count, all: cargo.puzzles.length })),
    progress.isKept ? null : html("p", {}, word("notKept")),
    ...cargo.chapters.flatMap(({ title, puzzles }) => [
      title && html("h3", { dir: "auto" }, say(title)),
      html("ol", {}, ...puzzles.map(row)),
    ]),
    creditsOf(cargo),
  );
  [...sheet.querySelectorAll("button")].find((each) => each.ariaCurrent === "true")?.focus();
}

/**
 * @param {Cargo} cargo
 * @param {Progress} progress
 * @param {Puzzle} puzzle
 */
export function showRules(cargo, progress, puzzle) {
  const arrow = progress.hall(puzzle).hasMirror ? html("p", {}, word("mirrorArrow")) : null;
  const ways = [word("byTouch"), word("byKeys"), ...(progress.isKept ? [] : [word("notKept")])];
  openSheet(
    "rules",
    word("rules"),
    html("p", { class: "task" }, say(puzzle.task)),
    puzzle.note && html("p", { dir: "auto" }, say(puzzle.note)),
    html("ul", {}, ...puzzle.rules.map((rule) => html("li", {}, say(rule)))),
    arrow,
    ...ways.map((way) => html("p", {}, way)),
    creditsOf(cargo),
  );
}

/** @param {Cargo} cargo */
export function creditsOf({ credits }) {
  const lines = credits.map((line) => html("li", { dir: "auto" }, say(line)));
  return html("ul", { class: "credits" }, ...lines);
}

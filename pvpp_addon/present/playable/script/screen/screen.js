/** The whole page while it plays: a heading, the puzzle that is open, and the way to the others. */

import { chooseLanguage, otherLanguage, say, word } from "../game/words.js";
import { button, html } from "./elements.js";
import { pressKey } from "./keyboard.js";
import { showPuzzles, showRules } from "./sheets.js";
import { Table } from "./table.js";

/** @import {Cargo} from "../cargo.js" */
/** @import {Painter} from "../drawing/painter.js" */
/** @import {Progress} from "../game/progress.js" */

export class Screen {
  #element = html("div", { class: "game", role: "main" });
  #cargo;
  #painter;
  #progress;
  #number = 0;
  /** @type {Table | null} */
  #table = null;

  /**
   * @param {Cargo} cargo
   * @param {Painter} painter
   * @param {Progress} progress
   */
  constructor(cargo, painter, progress) {
    this.#cargo = cargo;
    this.#painter = painter;
    this.#progress = progress;
  }

  start() {
    document.body.prepend(this.#element);
    this.#painter.restored = () => this.#table?.resize();
    addEventListener("keydown", (event) => {
      const table = document.querySelector("dialog") ? null : this.#table;
      if (table) pressKey(table.attempt, table.board, event);
    });
    this.#open(this.#progress.last);
  }

  /**
   * @param {number} number
   * @param {string} [focused] The name of the button that the keyboard goes on from. Without
   *   one, the next Tab reaches the first piece.
   */
  #open(number, focused) {
    const [cargo, progress] = [this.#cargo, this.#progress];
    this.#number = progress.last = number;
    this.#table?.close();
    const puzzle = cargo.puzzles[number];
    this.#table = new Table(cargo, this.#painter, progress, puzzle, () => this.#goOn());
    document.title = say(cargo.title);
    this.#element.replaceChildren(this.#header(), this.#table.element);
    /** @type {HTMLElement | null} */
    const target = this.#element.querySelector(`button[name=${focused}]`);
    (target ?? this.#table.element).focus({ preventScroll: true });
  }

  #header() {
    const [cargo, progress, number] = [this.#cargo, this.#progress, this.#number];
    const puzzle = cargo.puzzles[number];
    const isPack = cargo.puzzles.length > 1;
    const facts = [
      isPack && word("number", { number: number + 1 }),
      puzzle.level && say(puzzle.level),
      puzzle.author && word("by", { author: puzzle.author }),
    ];
    const { code, name } = otherLanguage();
    const language = html("button", { name: "language", lang: code, "aria-label": name }, code);
    language.addEventListener("click", () => {
      chooseLanguage((progress.language = code));
      const past = this.#table?.attempt.past ?? [];
      this.#open(number, "language");
      this.#table?.attempt.remember(past);
    });
    return html(
      "header",
      {},
      isPack ? button("list", word("puzzles"), () => this.#showPuzzles()) : null,
      html(
        "div",
        {},
        html("h1", { dir: "auto" }, say(puzzle.title)),
        html("p", {}, facts.filter(Boolean).join(" · ")),
      ),
      language,
      button("rules", word("rules"), () => showRules(cargo, progress, puzzle)),
    );
  }

  #showPuzzles() {
    showPuzzles(this.#cargo, this.#progress, this.#number, (number) => this.#open(number));
  }

  /** To the next puzzle that is not solved yet. */
  #goOn() {
    const { puzzles } = this.#cargo;
    const later = puzzles.map((_, step) => (this.#number + 1 + step) % puzzles.length);
    const next = later.find((number) => !this.#progress.entry(puzzles[number]).solved);
    if (next !== undefined) this.#open(next);
    else if (puzzles.length > 1) this.#showPuzzles();
    else this.#table?.attempt.startOver();
  }
}

/** One puzzle on the screen: its keyholes, its board, its tray and its buttons. */

import { Attempt } from "../game/attempt.js";
import { keyholeLabel } from "../game/naming.js";
import { sentence, word } from "../game/words.js";
import { Board } from "./board.js";
import { captionFor } from "./caption.js";
import { button, html, icon } from "./elements.js";
import { Keyhole } from "./keyhole.js";
import { listenToPointer } from "./pointer.js";
import { openSheet } from "./sheets.js";
import { Tray } from "./tray.js";

/** @import {Cargo, Puzzle} from "../cargo.js" */
/** @import {Painter} from "../drawing/painter.js" */
/** @import {Progress} from "../game/progress.js" */

const CONFETTI = 28;

export class Table {
  #caption = html("p", { class: "caption", role: "status", dir: "auto", tabindex: 0 });
  #message = html("div", { class: "message" }, this.#caption);
  #cargo;
  #painter;
  #progress;
  #lobby;
  #keyholes;
  #tray;
  #buttons;
  #watcher = new ResizeObserver(() => this.resize());
  #changes = 0;
  #isFrameDue = false;
  #isResized = true;
  #wasSolved;

  /**
   * @param {Cargo} cargo
   * @param {Painter} painter
   * @param {Progress} progress
   * @param {Puzzle} puzzle
   * @param {() => void} goOn What follows a solved puzzle.
   */
  constructor(cargo, painter, progress, puzzle, goOn) {
    this.#cargo = cargo;
    this.#painter = painter;
    this.#progress = progress;
    this.#lobby = cargo.lobbies[puzzle.lobby];
    const attempt = (this.attempt = new Attempt(puzzle, progress, () => this.#changed()));
    this.#wasSolved = attempt.isSolved;
    this.board = new Board(painter, attempt);
    this.#tray = new Tray(painter, attempt);
    this.#keyholes = puzzle.doors.map((_, door) => new Keyhole(painter, puzzle, door, this.#lobby));
    this.#keyholes.forEach(({ element }, door) => {
      element.addEventListener("click", () => this.#lookCloser(door));
    });
    this.#buttons = {
      undo: button("undo", word("undo"), () => attempt.undo()),
      startOver: button("startOver", word("startOver"), () => attempt.startOver()),
      takeBack: button("takeBack", word("takeBack"), () => attempt.takeBack()),
      turn: button("turn", word("turn"), () => attempt.turn()),
      main: button("hint", word("hint"), () => (attempt.isSolved ? goOn() : attempt.ask())),
    };
    const close = button("close", word("close"), () => {
      attempt.closeHint();
      this.#buttons.main.focus();
    });
    this.#message.append(close);
    this.#say({ kind: "looking", text: word("looking") });
    listenToPointer(attempt, this.board, this.#tray);

    const group = { class: "keyholes", role: "group", "aria-label": word("keyholes") };
    const keyholes = html("div", group, ...this.#keyholes.map(({ element }) => element));
    keyholes.dataset.count = puzzle.doors.length > 6 ? "many" : String(puzzle.doors.length);
    keyholes.style.setProperty("--aspect", `${Math.min(...this.#keyholes.map((k) => k.aspect))}`);
    const buttons = html("div", { class: "buttons" }, ...Object.values(this.#buttons));
    const parts = [this.#tray.element, this.board.element, buttons, this.#message, keyholes];
    this.element = html("div", { class: "table", tabindex: -1 }, ...parts);
    for (const part of [keyholes, this.board.element]) this.#watcher.observe(part);
    this.#changed();
  }

  close() {
    this.#watcher.disconnect();
    this.element.remove();
  }

  resize() {
    this.#isResized = true;
    this.#changed();
  }

  /** Words change at once, and pictures with the next frame. */
  #changed() {
    this.#changes += 1;
    this.element.classList.add("drawing");
    this.board.label();
    this.#tray.label();
    this.#labelButtons();
    if (!this.#isFrameDue) requestAnimationFrame(() => this.#draw());
    this.#isFrameDue = true;
  }

  async #draw() {
    this.#isFrameDue = false;
    if (!this.element.isConnected) return;
    if (this.#isResized) {
      this.board.resize(this.#lobby);
      for (const part of [this.#tray, ...this.#keyholes]) part.resize();
      this.#isResized = false;
    }
    const { attempt } = this;
    const { shown } = attempt;
    const changes = this.#changes;
    this.board.draw();
    const pictured = await Promise.all(this.#keyholes.map((keyhole) => keyhole.draw(shown)));
    if (changes !== this.#changes) return;

    if (shown === attempt.hall) attempt.pictured = pictured;
    const isSolved = attempt.isSolved && !attempt.hand;
    const showing = isSolved ? [] : [...new Set(pictured.flat())];
    this.#keyholes.forEach((keyhole, door) => keyhole.mark(shown, pictured[door], isSolved));
    this.board.flag(showing);
    const isLast = this.#cargo.puzzles.length > 1 && this.#isAllSolved;
    this.#say(captionFor(attempt, showing, isLast));
    if (attempt.isSolved && !this.#wasSolved) this.#celebrate();
    this.#wasSolved = attempt.isSolved;
    this.element.classList.remove("drawing");
  }

  /**
   * A hint gets the room that it needs, and keeps it until it ends: the board must not move under
   * a piece that is being dragged.
   * @param {ReturnType<typeof captionFor>} said
   */
  #say({ kind, text, heading }) {
    const [caption, message] = [this.#caption, this.#message];
    const isHinting = this.attempt.hint !== null;
    message.classList.toggle("hinting", isHinting);
    message.style.setProperty("--kept", isHinting ? `${message.offsetHeight}px` : "0px");
    if (caption.textContent === (heading ?? "") + text) return;
    caption.dataset.kind = kind;
    caption.replaceChildren(...(heading ? [html("small", {}, heading)] : []), text);
    caption.scrollTop = 0;
  }

  get #isAllSolved() {
    return this.#cargo.puzzles.every((puzzle) => this.#progress.entry(puzzle).solved);
  }

  #labelButtons() {
    const { hall, past, chosen, hint, pageNumber, isSolved } = this.attempt;
    const { undo, startOver, takeBack, turn, main } = this.#buttons;
    // Not `disabled`, which would throw the keyboard's focus away.
    undo.ariaDisabled = String(!past.length);
    startOver.ariaDisabled = String(hall.waiting.length === hall.free.length);
    takeBack.ariaDisabled = String(chosen === null || !hall.spotOf(chosen));
    turn.ariaDisabled = String(chosen === null || hall.turnsOf(chosen) === 1);
    const toCome = hint ? hint.pages.length - 1 - pageNumber : 0;
    const further = [word("makeMove"), word("showMove")][toCome] ?? word("nextReason");
    const asking = !hint ? word("hint") : pageNumber ? further : word("why");
    const inPack = this.#isAllSolved ? word("puzzles") : word("next");
    const onward = this.#cargo.puzzles.length > 1 ? inPack : word("again");
    main.title = isSolved ? onward : asking;
    main.classList.toggle("glowing", isSolved);
    if (main.textContent !== main.title) {
      main.replaceChildren(icon(isSolved ? "next" : "hint"), html("span", {}, main.title));
    }
  }

  /** @param {number} door */
  async #lookCloser(door) {
    const { puzzle, hall, isSolved } = this.attempt;
    const keyhole = new Keyhole(this.#painter, puzzle, door, this.#lobby);
    const frame = html("div", { class: "frame" }, keyhole.element);
    const told = html("p", { role: "status" }, word("looking"));
    const sheet = openSheet("closer", word("door", { door: puzzle.doors[door].name }), frame, told);
    keyhole.element.style.setProperty("--aspect", `${keyhole.aspect}`);
    keyhole.element.addEventListener("click", () => sheet.close());
    keyhole.resize();
    frame.scrollLeft = (frame.scrollWidth - frame.clientWidth) / 2;
    const showing = await keyhole.draw(hall);
    keyhole.mark(hall, showing, isSolved);
    // Under the picture, which may be scrolled sideways.
    const count = html("b", {}, icon("eye"), ` ${showing.length} `);
    told.replaceChildren(count, sentence(keyholeLabel(hall, puzzle.doors[door], showing)));
    await keyhole.ring();
  }

  #celebrate() {
    const scraps = Array.from({ length: CONFETTI }, (_, number) => {
      const scrap = html("i", { class: `ink-${number % 6}` });
      scrap.style.left = `${(number * 37) % 100}%`;
      scrap.style.animationDelay = `${(number * 53) % 600}ms`;
      return scrap;
    });
    this.board.element.querySelector(".confetti")?.remove();
    this.board.element.append(html("div", { class: "confetti" }, ...scraps));
  }
}

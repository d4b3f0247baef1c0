/** A button for each piece to place. */

import { pieceLabel } from "../game/naming.js";
import { say, word } from "../game/words.js";
import { fit, html } from "./elements.js";

/** @import {Painter} from "../drawing/painter.js" */
/** @import {Attempt} from "../game/attempt.js" */

export class Tray {
  #painter;
  #attempt;
  #portraits;

  /**
   * @param {Painter} painter
   * @param {Attempt} attempt
   */
  constructor(painter, attempt) {
    this.#painter = painter;
    this.#attempt = attempt;
    this.#portraits = attempt.hall.free.map(() => html("canvas"));
    this.buttons = this.#portraits.map((portrait, piece) => {
      const name = say(attempt.puzzle.pieces[piece].name);
      const caption = html("span", { dir: "auto" }, name);
      return html("button", { title: name }, portrait, caption);
    });
    const attributes = { class: "tray", role: "group", "aria-label": word("tray") };
    this.element = html("div", attributes, ...this.buttons);
  }

  resize() {
    const { cargo, puzzle } = this.#attempt.hall;
    this.#portraits.forEach((canvas, piece) => {
      if (fit(canvas)) this.#painter.portrait(canvas, cargo.models[puzzle.pieces[piece].model]);
    });
  }

  label() {
    const { hall, hand } = this.#attempt;
    this.buttons.forEach((button, piece) => {
      button.setAttribute("aria-label", pieceLabel(hall, piece));
      button.setAttribute("aria-pressed", String(hand?.piece === piece));
      button.classList.toggle("placed", hall.spotOf(piece) !== null);
    });
  }
}

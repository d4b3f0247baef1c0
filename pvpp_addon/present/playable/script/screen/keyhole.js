/** The live picture through one door's keyhole. */

import { keyholeLens } from "../drawing/lens.js";
import { figuresOf } from "../drawing/painter.js";
import { keyholeLabel } from "../game/naming.js";
import { word } from "../game/words.js";
import { fit, html, icon, pinned } from "./elements.js";
import { inkOf } from "./marks.js";

/** @import {Lobby, Puzzle} from "../cargo.js" */
/** @import {Glimpse, Painter} from "../drawing/painter.js" */
/** @import {Hall} from "../game/hall.js" */

// In pixels. With fewer, a far ghost that half shows could fall between them.
const LEAST_WIDTH = 400;

export class Keyhole {
  #backdrop = html("canvas");
  #pieces = html("canvas");
  #mark = html("b", { class: "mark" }, "…");
  #painter;
  #door;
  #lobby;
  /** @type {{placement: string, glimpses: Promise<Glimpse[]>} | null} */
  #drawn = null;

  /**
   * @param {Painter} painter
   * @param {Puzzle} puzzle
   * @param {number} door
   * @param {Lobby} lobby
   */
  constructor(painter, puzzle, door, lobby) {
    this.#painter = painter;
    this.#door = puzzle.doors[door];
    this.#lobby = lobby;
    const { name, window } = this.#door;
    const attributes = { name, class: `keyhole ${inkOf(puzzle, door)}` };
    const badge = html("b", { class: "badge" }, name);
    this.element = html("button", attributes, this.#backdrop, this.#pieces, badge, this.#mark);
    this.element.setAttribute("aria-label", word("door", { door: name }));
    this.aspect = (window[2] - window[0]) / (window[3] - window[1]);
  }

  get #lens() {
    return keyholeLens(this.#door, this.#pieces.width / this.#pieces.height);
  }

  resize() {
    this.#drawn = null;
    if ([this.#backdrop, this.#pieces].every((canvas) => fit(canvas, LEAST_WIDTH))) {
      this.#painter.backdrop(this.#backdrop, this.#lens, this.#lobby, true);
    }
  }

  /**
   * @param {Hall} hall
   * @returns {Promise<number[]>} The ghosts in the picture.
   */
  async draw(hall) {
    const placement = String(hall.placement);
    if (this.#drawn?.placement !== placement) {
      const [target, figures] = [this.#pieces, figuresOf(hall)];
      const glimpses = this.#painter.keyhole(target, this.#lens, figures, this.#lobby, this.#door);
      this.#drawn = { placement, glimpses };
    }
    const ghosts = (await this.#drawn.glimpses).map(({ ghost }) => ghost);
    return [...new Set(ghosts)].sort((a, b) => a - b);
  }

  /** Put a ring round each ghost and each reflection that was drawn, and bring one into view. */
  async ring() {
    const rings = ((await this.#drawn?.glimpses) ?? []).map(({ corners }) => {
      const spans = [0, 1].map((axis) => corners.map((corner) => corner[axis]));
      const middle = spans.map((span) => (Math.min(...span) + Math.max(...span)) / 2);
      const [width, height] = spans.map((span) => Math.max(...span) - Math.min(...span));
      const ring = pinned(html("i", { class: "ring" }), middle);
      ring.style.width = `calc(${100 * width}% + 18px)`;
      ring.style.height = `calc(${100 * height}% + 18px)`;
      return ring;
    });
    this.element.append(...rings);
    rings.at(0)?.scrollIntoView({ block: "nearest", inline: "center" });
  }

  /**
   * Only the solver earns a door its tick: an empty picture may have missed a sliver.
   * @param {Hall} hall
   * @param {number[]} showing
   * @param {boolean} isSolved
   */
  mark(hall, showing, isSolved) {
    const seen = showing.length ? [icon("eye"), String(showing.length)] : [];
    this.#mark.replaceChildren(...(isSolved ? [icon("tick")] : seen));
    this.element.setAttribute("aria-label", keyholeLabel(hall, this.#door, showing));
    this.element.value = showing.join(" ");
  }
}

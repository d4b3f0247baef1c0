/** The hall from above: layers of pictures and marks, under a button for each cell. */

import { boardLens, moved } from "../drawing/lens.js";
import { figuresOf } from "../drawing/painter.js";
import { CELLS, WIDTH, blockOf, cellName } from "../game/cells.js";
import { cellLabel } from "../game/naming.js";
import { word } from "../game/words.js";
import { fit, html, icon, pinned, svg } from "./elements.js";
import { squareRound, floorMarks, hintMarks, inkOf } from "./marks.js";

/** @import {Lobby, Model, Point, Spot} from "../cargo.js" */
/** @import {Painter} from "../drawing/painter.js" */
/** @import {Attempt} from "../game/attempt.js" */

// Along each axis, far enough to leave the rim's letters and numbers in view.
const BEHIND_THRESHOLD = [0.8, 0.65, 0];

export class Board {
  #backdrop = html("canvas", { "aria-hidden": "true" });
  #floor = marksLayer();
  #pieces = html("canvas", { "aria-hidden": "true" });
  #above = marksLayer();
  #doors = html("div", { "aria-hidden": "true" });
  #eyes = html("div", { "aria-hidden": "true" });
  #lens = boardLens(1);
  #painter;
  #attempt;
  /** The cell that the keyboard is on. */
  cursor = 2 * WIDTH + 2;
  cells = CELLS.map((cell) => html("button", { name: cellName(cell), tabindex: -1 }));

  /**
   * @param {Painter} painter
   * @param {Attempt} attempt
   */
  constructor(painter, attempt) {
    this.#painter = painter;
    this.#attempt = attempt;
    const boxes = this.cells.map((button) => html("div", { role: "gridcell" }, button));
    const rows = CELLS.filter((cell) => cell % WIDTH === 0).map((first) => {
      return html("div", { role: "row" }, ...boxes.slice(first, first + WIDTH));
    });
    const grid = html("div", { role: "grid", "aria-label": word("board") }, ...rows.reverse());
    const layers = [this.#backdrop, this.#floor, this.#pieces, this.#above];
    this.element = html("div", { class: "board" }, ...layers, this.#doors, this.#eyes, grid);
    this.cells[this.cursor].tabIndex = 0;
  }

  /** @param {Lobby} lobby */
  resize(lobby) {
    if (![this.#backdrop, this.#pieces].every((canvas) => fit(canvas))) return;
    const lens = (this.#lens = boardLens(this.#pieces.width / this.#pieces.height));
    this.#painter.backdrop(this.#backdrop, lens, lobby, false);
    this.cells.forEach((button, cell) => {
      const corners = squareRound(cell, 0.5).map((at) => lens.project(at));
      const [[left, bottom], [right], [, top]] = corners;
      pinned(button, lens.project(blockOf([cell]).centre));
      button.style.width = `${100 * (right - left)}%`;
      button.style.height = `${100 * (bottom - top)}%`;
    });
    const { puzzle } = this.#attempt;
    const badges = puzzle.doors.map(({ name, threshold, inward }, door) => {
      const place = threshold.map((at, axis) => at - BEHIND_THRESHOLD[axis] * inward[axis]);
      const badge = html("b", { class: `badge ${inkOf(puzzle, door)}` }, name);
      const { style } = pinned(badge, lens.project(place));
      style.left = `clamp(1.1em, ${style.left}, 100% - 1.1em)`;
      style.top = `min(${style.top}, 100% - 0.7em)`;
      return badge;
    });
    this.#doors.replaceChildren(...badges);
  }

  label() {
    this.cells.forEach((button, cell) => {
      button.setAttribute("aria-label", cellLabel(this.#attempt.hall, cell));
    });
  }

  draw() {
    const attempt = this.#attempt;
    const { hall, shown, hand } = attempt;
    const move = hand ? null : attempt.move;
    const figures = move
      ? figuresOf(move.spot === null ? hall : hall.with(move.piece, move.spot), move.piece)
      : figuresOf(shown, hand?.over ? hand.piece : null);
    this.#painter.board(this.#pieces, this.#lens, figures);
    this.#floor.replaceChildren(...floorMarks(this.#lens, attempt));
    this.#above.replaceChildren(...hintMarks(this.#lens, attempt));
  }

  /** @param {number[]} ghosts Those that show in a keyhole get an eye. */
  flag(ghosts) {
    const seen = this.#attempt.shown.standing.filter(({ piece }) => ghosts.includes(piece));
    const eyes = seen.map(({ spot, model }) => {
      const [, [radius, , height]] = model.bounds;
      const [x, y, z] = moved(new DOMMatrix(spot.matrix), [0, 0, height]);
      const place = this.#lens.project([x + radius + 0.1, y + 0.1, z]);
      return pinned(html("b", { class: "seen" }, icon("eye")), place);
    });
    this.#eyes.replaceChildren(...eyes);
  }

  /** @param {number} cell */
  focus(cell) {
    this.cells[this.cursor].tabIndex = -1;
    this.cursor = cell;
    this.cells[cell].tabIndex = 0;
    this.cells[cell].focus({ preventScroll: true });
  }

  /**
   * The point of the floor under a pointer.
   * @param {MouseEvent} event
   */
  floorUnder({ clientX, clientY }) {
    const { left, top, width, height } = this.element.getBoundingClientRect();
    return this.#lens.floorAt((clientX - left) / width, (clientY - top) / height);
  }

  /**
   * The free piece that the eye meets on its way to a point of the floor. Ghosts come first, as
   * they show through everything.
   * @param {Point} point
   */
  pieceBefore(point) {
    const { hall } = this.#attempt;
    const met = hall.standing
      .filter(({ piece }) => hall.isFree(piece))
      .map((each) => ({ ...each, at: entry(this.#lens.eye, point, each.spot, each.model) }))
      .filter(({ at }) => at < Infinity)
      .sort((a, b) => Number(b.isGhost) - Number(a.isGhost) || a.at - b.at);
    return met.at(0)?.piece;
  }
}

function marksLayer() {
  return svg("svg", { viewBox: "0 0 1 1", preserveAspectRatio: "none", "aria-hidden": "true" });
}

/**
 * How far along a line it enters the box round a piece; Infinity if it misses.
 * @param {Point} from
 * @param {Point} to
 * @param {Spot} spot
 * @param {Model} model
 */
function entry(from, to, spot, { bounds }) {
  const toPiece = new DOMMatrix(spot.matrix).inverse();
  const [start, end] = [from, to].map((point) => moved(toPiece, point));
  const times = start.map((at, axis) => bounds.map((side) => (side[axis] - at) / (end[axis] - at)));
  const enters = Math.max(...times.map((pair) => Math.min(...pair)));
  return enters <= Math.min(...times.map((pair) => Math.max(...pair))) ? enters : Infinity;
}

/** Draws one kind of thing at a time, through one lens. */

import { NO_CUT, axesAlong, fromRows, minus, moved } from "./lens.js";
import { FLAT, PIECE, PROBE, SCENERY } from "./shaders.js";

/** @import {Door, Lobby, Model, Surface} from "../cargo.js" */
/** @import {Gpu, Inputs, State} from "./gpu.js" */
/** @import {Lens} from "./lens.js" */

/**
 * @typedef {object} Figure A piece as it is drawn.
 * @property {number} piece
 * @property {Model} model
 * @property {DOMMatrix} toHall
 * @property {number} opacity
 */

const NUDGE = 2e-6;
const SHADOW = [0.04, 0.03, 0.12, 0.3];
const GLASS = [0.75, 0.92, 1, 0.14];
const NIGHT = [0.035, 0.085, 0.13, 1];
const RINGS = [
  { width: 0.022, ink: [1, 0.98, 0.92, 1] },
  { width: 0.045, ink: [0.05, 0.06, 0.14, 0.85] },
];

export class Brush {
  #gpu;
  #gl;
  #lens;
  #backs;
  /** @type {State} */
  #region;

  /**
   * @param {Gpu} gpu
   * @param {Lens} lens A mirror's lens draws only within the stencil of its glass.
   */
  constructor(gpu, lens) {
    this.#gpu = gpu;
    this.#gl = gpu.gl;
    this.#lens = lens;
    this.#backs = lens.isMirrored ? gpu.gl.FRONT : gpu.gl.BACK;
    this.#region = lens.isMirrored ? { within: 1 } : {};
  }

  /**
   * @param {Lobby} lobby
   * @param {boolean} isIndoors From there the walls are dim, so that pieces stand out.
   */
  lobby({ room, indoors, reach }, isIndoors) {
    const { cut, isMirrored } = this.#lens;
    const inputs = {
      ...this.#placed(new DOMMatrix()),
      cut: isMirrored ? cut : NO_CUT,
      lamp: [reach - 0.5, reach - 0.5, 1],
      gloom: isIndoors ? 0.42 : 0.12,
    };
    const state = { ...this.#region, writesDepth: true, cull: this.#backs };
    for (const surface of isIndoors ? [...room, ...indoors] : room) {
      this.#gpu.draw(SCENERY, surface, inputs, state);
    }
  }

  /**
   * The plate is nearer than the lens reaches, so it is drawn enlarged, at the nearest depth.
   * @param {Surface} plate
   * @param {Door} door
   */
  plate(plate, { eye, inward }) {
    const [right, up, ahead] = axesAlong(inward);
    const rows = eye.map((at, axis) => [20 * right[axis], 20 * up[axis], -20 * ahead[axis], at]);
    this.#gl.depthRange(0, 0);
    this.#flat(plate, fromRows(rows), [0, 0, 0, 0], { writesDepth: true }, { own: 1 });
    this.#gl.depthRange(0, 1);
  }

  /** @param {Figure[]} figures */
  shadows(figures) {
    const flatten = fromRows([[1, 0, 0.16, 0], [0, 1, 0.14, 0], [0, 0, 0, 0]]);
    const once = { within: 0, stencil: this.#gl.INCR };
    for (const { model, toHall } of figures) {
      for (const surface of model.surfaces.filter(({ isClear }) => !isClear)) {
        this.#flat(surface, flatten.multiply(toHall), SHADOW, once);
      }
    }
    this.#gpu.clear(this.#gl.STENCIL_BUFFER_BIT);
  }

  /**
   * @param {Figure[]} figures
   * @param {boolean} isClear Whether to draw the faces that hide nothing, or the others.
   */
  furniture(figures, isClear) {
    for (const figure of figures.filter(({ model }) => !model.facets)) {
      for (const surface of figure.model.surfaces.filter((each) => each.isClear === isClear)) {
        const state = { ...this.#region, writesDepth: !isClear };
        this.#gpu.draw(PIECE, surface, this.#lit(figure, 0), state);
      }
    }
  }

  /**
   * The ghosts from far to near, each turned to the eye by whole facets, which moves no surface.
   * @param {Figure[]} figures
   */
  ghostsOf(figures) {
    const turned = figures
      .filter(({ model }) => model.facets)
      .map((figure) => {
        const [x, y, z] = moved(figure.toHall.inverse(), this.#lens.eye);
        const facet = 360 / figure.model.facets;
        const angle = facet * Math.round((Math.atan2(x, -y) * 180) / Math.PI / facet);
        return { ...figure, toHall: figure.toHall.rotate(angle), distance: Math.hypot(x, y, z) };
      });
    return turned.sort((a, b) => b.distance - a.distance);
  }

  /**
   * @param {Figure} figure
   * @param {number} solidity How much of its translucency it loses.
   * @param {State} state
   */
  ghost(figure, solidity, state = {}) {
    const inputs = { ...this.#lit(figure, solidity), nudge: NUDGE };
    const whole = { ...this.#region, depth: this.#gl.LESS, cull: this.#backs, ...state };
    this.#gpu.draw(PIECE, figure.model.surfaces[0], inputs, whole);
  }

  /**
   * Draw a ghost without colour, for a query to tell whether it shows.
   * @param {Figure} figure
   */
  probe(figure) {
    const state = { ...this.#region, depth: this.#gl.LESS, cull: this.#backs, isColourless: true };
    const inputs = { ...this.#lit(figure, 0), nudge: NUDGE };
    this.#gpu.draw(PROBE, figure.model.surfaces[0], inputs, state);
  }

  /**
   * A ghost that shows through whatever hides it, with a line round it.
   * @param {Figure} figure
   */
  ghostOnBoard(figure) {
    const gl = this.#gl;
    const faded = { ...figure, opacity: 0.7 * figure.opacity };
    this.ghost(figure, 0.85, { stencil: gl.REPLACE });
    this.ghost(faded, 0.85, { stencil: gl.REPLACE, depth: gl.GEQUAL });
    const size = minus(figure.model.bounds[1], figure.model.bounds[0]);
    for (const { width, ink } of RINGS) {
      const [x, y, z] = size.map((length) => 1 + (2 * width) / length);
      const grown = figure.toHall.scale(x, y, z, 0, 0, size[2] / 2);
      const outside = { depth: gl.ALWAYS, cull: gl.BACK, within: 0, stencil: gl.INCR };
      this.#flat(figure.model.surfaces[0], grown, ink, outside);
    }
    this.#gpu.clear(gl.STENCIL_BUFFER_BIT);
  }

  /**
   * Mark the glass that shows in the stencil, while its reflection is drawn.
   * @param {Surface} glass
   * @param {DOMMatrix} toHall
   * @param {(() => void)[]} layers Each starts with nothing before it.
   */
  mirror(glass, toHall, layers) {
    const gl = this.#gl;
    const nearer = { nudge: -NUDGE };
    const over = { within: 1, depth: gl.ALWAYS, writesDepth: true };
    this.#flat(glass, toHall, NIGHT, { stencil: gl.REPLACE }, nearer);
    for (const draw of layers) {
      gl.depthRange(1, 1);
      this.#flat(glass, toHall, NIGHT, { ...over, isColourless: true });
      gl.depthRange(0, 1);
      draw();
    }
    this.#flat(glass, toHall, GLASS, { ...over, stencil: gl.ZERO }, nearer);
  }

  /**
   * @param {Surface} surface
   * @param {DOMMatrix} toHall
   * @param {number[]} ink
   * @param {State} state
   * @param {Inputs} inputs
   */
  #flat(surface, toHall, ink, state, inputs = {}) {
    this.#gpu.draw(FLAT, surface, { ...this.#placed(toHall), ink, own: 0, ...inputs }, state);
  }

  /** @param {DOMMatrix} toHall */
  #placed(toHall) {
    return { toPicture: this.#lens.matrix, toHall };
  }

  /**
   * @param {Figure} figure
   * @param {number} solidity
   */
  #lit({ toHall, opacity }, solidity) {
    const { eye, cut } = this.#lens;
    return { ...this.#placed(toHall), eye, cut, opacity, solidity };
  }
}

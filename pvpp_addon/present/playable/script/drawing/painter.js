/** The page's pictures. One WebGL context draws them all, since browsers allow only a few. */

import { Brush } from "./brush.js";
import { Gpu } from "./gpu.js";
import { cornersOf, moved, portraitLens } from "./lens.js";

/** @import {Cargo, Door, Lobby, Model} from "../cargo.js" */
/** @import {Hall} from "../game/hall.js" */
/** @import {Figure} from "./brush.js" */
/** @import {Lens} from "./lens.js" */

/**
 * @typedef {object} Glimpse A ghost, or its reflection, that has a part in a picture.
 * @property {number} ghost
 * @property {number[][]} corners Where those of the box round it fall in the picture.
 */

const SOLID_IN_KEYHOLE = 0.35;

/**
 * A painter, or null without WebGL 2.
 * @param {Cargo} cargo
 */
export async function openPainter(cargo) {
  const canvas = document.createElement("canvas");
  const gl = canvas.getContext("webgl2", { stencil: true });
  if (!gl) return null;
  /** @type {ImageBitmapOptions} */
  const asStored = { premultiplyAlpha: "none", colorSpaceConversion: "none" };
  const files = cargo.images.map((span) => new Blob([cargo.bytes.subarray(...span)]));
  const images = await Promise.all(files.map((file) => createImageBitmap(file, asStored)));
  return new Painter(canvas, new Gpu(gl, cargo, images));
}

/**
 * @param {Hall} hall
 * @param {number | null} faded A piece that is not really there yet.
 * @returns {Figure[]}
 */
export function figuresOf(hall, faded = null) {
  const figures = hall.standing.map(({ piece, model, spot }) => {
    return { piece, model, toHall: new DOMMatrix(spot.matrix), opacity: piece === faded ? 0.6 : 1 };
  });
  return figures.sort((a, b) => b.opacity - a.opacity);
}

export class Painter {
  #canvas;
  #gpu;
  /** Called when all has to be drawn again. */
  restored = () => {};

  /**
   * @param {HTMLCanvasElement} canvas
   * @param {Gpu} gpu
   */
  constructor(canvas, gpu) {
    this.#canvas = canvas;
    this.#gpu = gpu;
    canvas.addEventListener("webglcontextlost", (event) => event.preventDefault());
    canvas.addEventListener("webglcontextrestored", () => {
      gpu.forget();
      this.restored();
    });
  }

  /**
   * The scenery, which lies behind every piece since it hides nothing.
   * @param {HTMLCanvasElement} target
   * @param {Lens} lens
   * @param {Lobby} lobby
   * @param {boolean} isIndoors
   */
  backdrop(target, lens, lobby, isIndoors) {
    this.#paint(target, lens, (brush) => brush.lobby(lobby, isIndoors));
  }

  /**
   * @param {HTMLCanvasElement} target
   * @param {Lens} lens
   * @param {Figure[]} figures
   */
  board(target, lens, figures) {
    this.#paint(target, lens, (brush) => {
      brush.shadows(figures);
      brush.furniture(figures, false);
      brush.furniture(figures, true);
      for (const ghost of brush.ghostsOf(figures)) brush.ghostOnBoard(ghost);
    });
  }

  /**
   * @param {HTMLCanvasElement} target
   * @param {Model} model
   */
  portrait(target, model) {
    const figures = [{ piece: 0, model, toHall: new DOMMatrix(), opacity: 1 }];
    this.#paint(target, portraitLens(model, target.width / target.height), (brush) => {
      brush.furniture(figures, false);
      brush.furniture(figures, true);
      for (const ghost of brush.ghostsOf(figures)) brush.ghost(ghost, 1);
    });
  }

  /**
   * The plate and the pieces. No shadow or line betrays a hidden ghost.
   * @param {HTMLCanvasElement} target
   * @param {Lens} lens
   * @param {Figure[]} figures
   * @param {Lobby} lobby
   * @param {Door} door
   * @returns {Promise<Glimpse[]>}
   */
  async keyhole(target, lens, figures, lobby, door) {
    /** @type {{glimpse: Glimpse, query: WebGLQuery}[]} */
    const asked = [];
    const seeThrough = (/** @type {Brush} */ brush, through = lens) => {
      brush.furniture(figures, true);
      for (const ghost of brush.ghostsOf(figures)) {
        brush.ghost(ghost, SOLID_IN_KEYHOLE);
        const box = cornersOf(ghost.model.bounds).map((corner) => moved(ghost.toHall, corner));
        const glimpse = { ghost: ghost.piece, corners: box.map((at) => through.project(at)) };
        asked.push({ glimpse, query: this.#query(() => brush.probe(ghost)) });
      }
    };
    this.#paint(target, lens, (brush) => {
      brush.plate(lobby.plate, door);
      brush.shadows(figures.filter(({ model }) => !model.facets));
      brush.furniture(figures, false);
      for (const { model, toHall } of figures) {
        for (const { plane, glass } of model.panes) {
          const reflected = lens.reflected(plane, toHall);
          if (!reflected) continue;
          const behind = new Brush(this.#gpu, reflected);
          const pieces = () => {
            behind.furniture(figures, false);
            seeThrough(behind, reflected);
          };
          brush.mirror(glass, toHall, [() => behind.lobby(lobby, true), pieces]);
        }
      }
      seeThrough(brush);
    });
    const glimpses = [];
    for (const { glimpse, query } of asked) {
      if (await this.#answer(query)) glimpses.push(glimpse);
    }
    return glimpses;
  }

  /**
   * Ask whether any of a drawing shows.
   * @param {() => void} draw
   */
  #query(draw) {
    const { gl } = this.#gpu;
    const query = gl.createQuery();
    gl.beginQuery(gl.ANY_SAMPLES_PASSED, query);
    draw();
    gl.endQuery(gl.ANY_SAMPLES_PASSED);
    return query;
  }

  /** @param {WebGLQuery} query */
  async #answer(query) {
    const { gl } = this.#gpu;
    while (!gl.isContextLost() && !gl.getQueryParameter(query, gl.QUERY_RESULT_AVAILABLE)) {
      await new Promise((resume) => setTimeout(resume, 4));
    }
    const shows = Boolean(gl.getQueryParameter(query, gl.QUERY_RESULT));
    gl.deleteQuery(query);
    return shows;
  }

  /**
   * @param {HTMLCanvasElement} target
   * @param {Lens} lens
   * @param {(brush: Brush) => void} draw
   */
  #paint(target, lens, draw) {
    const { gl } = this.#gpu;
    const { width, height } = target;
    const canvas = this.#canvas;
    if (gl.isContextLost()) return;
    if (canvas.width !== width) canvas.width = width;
    if (canvas.height !== height) canvas.height = height;
    gl.viewport(0, 0, gl.drawingBufferWidth, gl.drawingBufferHeight);
    this.#gpu.clear(gl.COLOR_BUFFER_BIT | gl.DEPTH_BUFFER_BIT | gl.STENCIL_BUFFER_BIT);
    draw(new Brush(this.#gpu, lens));
    const context = target.getContext("2d");
    context?.clearRect(0, 0, width, height);
    context?.drawImage(canvas, 0, 0, width, height);
  }
}

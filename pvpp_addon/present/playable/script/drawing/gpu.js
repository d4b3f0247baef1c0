/** Programs, surfaces and images on the graphics card, each sent there when it is first drawn. */

/** @import {Cargo, Surface} from "../cargo.js" */
/** @import {Shader} from "./shaders.js" */

/** @typedef {Record<string, number | number[] | DOMMatrix>} Inputs */

/**
 * @typedef {object} State How to draw. What is left out takes its default.
 * @property {number} [depth] The depth test: LEQUAL by default.
 * @property {boolean} [writesDepth]
 * @property {boolean} [isColourless]
 * @property {number} [cull] FRONT or BACK.
 * @property {number} [within] Draw only where the stencil has this value.
 * @property {number} [stencil] What to do to the stencil where it draws: KEEP by default.
 */

const STRIDE = 36;

export class Gpu {
  /** @type {Map<unknown, any>} */
  #made = new Map();
  #cargo;
  #images;

  /**
   * @param {WebGL2RenderingContext} gl
   * @param {Cargo} cargo
   * @param {ImageBitmap[]} images
   */
  constructor(gl, cargo, images) {
    this.gl = gl;
    this.#cargo = cargo;
    this.#images = images;
  }

  /** After the context was lost, as phones do to pages in the background. */
  forget() {
    this.#made.clear();
  }

  /**
   * @param {Shader} shader
   * @param {Surface} surface
   * @param {Inputs} inputs
   * @param {State} state
   */
  draw(shader, surface, inputs, state) {
    const { gl } = this;
    const { program, places } = this.#once(shader, () => this.#compile(shader));
    gl.useProgram(program);
    const all = { nudge: 0, isClipped: Number(surface.wrap === 3), ...inputs };
    for (const [name, value] of Object.entries(all)) {
      if (!places.has(name)) places.set(name, gl.getUniformLocation(program, name));
      this.#setUniform(places.get(name), value);
    }
    [surface.image, surface.glowImage].forEach((image, unit) => this.#bind(surface, image, unit));
    this.#setState(state);
    gl.bindVertexArray(this.#once(surface, () => this.#upload(surface)));
    const [start, end] = surface.indices;
    gl.drawElements(gl.TRIANGLES, (end - start) / 4, gl.UNSIGNED_INT, 0);
  }

  /** @param {number} buffers */
  clear(buffers) {
    this.#setState({ writesDepth: true });
    this.gl.clear(buffers);
  }

  /**
   * @template T
   * @param {unknown} key
   * @param {() => T} make
   * @returns {T}
   */
  #once(key, make) {
    if (!this.#made.has(key)) this.#made.set(key, make());
    return this.#made.get(key);
  }

  /** @param {State} state */
  #setState({ depth, writesDepth = false, isColourless = false, cull, within, stencil }) {
    const { gl } = this;
    for (const ability of [gl.DEPTH_TEST, gl.STENCIL_TEST, gl.BLEND]) gl.enable(ability);
    gl.depthFunc(depth ?? gl.LEQUAL);
    gl.depthMask(writesDepth);
    gl.colorMask(!isColourless, !isColourless, !isColourless, !isColourless);
    gl.blendFuncSeparate(gl.SRC_ALPHA, gl.ONE_MINUS_SRC_ALPHA, gl.ONE, gl.ONE_MINUS_SRC_ALPHA);
    gl.stencilFunc(within === undefined ? gl.ALWAYS : gl.EQUAL, within ?? 1, 0xff);
    gl.stencilOp(gl.KEEP, gl.KEEP, stencil ?? gl.KEEP);
    gl.cullFace(cull ?? gl.BACK);
    if (cull) gl.enable(gl.CULL_FACE);
    else gl.disable(gl.CULL_FACE);
  }

  /**
   * @param {WebGLUniformLocation | null} place
   * @param {Inputs[string]} value
   */
  #setUniform(place, value) {
    const { gl } = this;
    if (typeof value === "number") gl.uniform1f(place, value);
    else if (!Array.isArray(value)) gl.uniformMatrix4fv(place, false, value.toFloat32Array());
    else if (value.length === 3) gl.uniform3fv(place, value);
    else gl.uniform4fv(place, value);
  }

  /** @param {Shader} shader */
  #compile({ vertex, fragment }) {
    const { gl } = this;
    const program = gl.createProgram();
    for (const kind of [gl.VERTEX_SHADER, gl.FRAGMENT_SHADER]) {
      const part = gl.createShader(kind);
      if (!part) continue; // The context is lost.
      gl.shaderSource(part, kind === gl.VERTEX_SHADER ? vertex : fragment);
      gl.compileShader(part);
      gl.attachShader(program, part);
    }
    gl.linkProgram(program);
    if (!gl.getProgramParameter(program, gl.LINK_STATUS) && !gl.isContextLost()) {
      throw new Error(`A shader was refused: ${gl.getProgramInfoLog(program)}`);
    }
    gl.useProgram(program);
    gl.uniform1i(gl.getUniformLocation(program, "glowImage"), 1);
    return { program, places: new Map() };
  }

  /** @param {Surface} surface */
  #upload({ vertices, indices }) {
    const { gl } = this;
    const array = gl.createVertexArray();
    gl.bindVertexArray(array);
    for (const target of [gl.ARRAY_BUFFER, gl.ELEMENT_ARRAY_BUFFER]) {
      const span = target === gl.ARRAY_BUFFER ? vertices : indices;
      gl.bindBuffer(target, gl.createBuffer());
      gl.bufferData(target, this.#cargo.bytes.subarray(...span), gl.STATIC_DRAW);
    }
    // Size, type and offset, as `models.py` lays them out.
    const attributes = [
      [3, gl.FLOAT, 0],
      [2, gl.FLOAT, 12],
      [4, gl.BYTE, 20],
      [4, gl.BYTE, 24],
      [4, gl.UNSIGNED_BYTE, 28],
      [4, gl.UNSIGNED_BYTE, 32],
    ];
    attributes.forEach(([size, type, offset], slot) => {
      gl.enableVertexAttribArray(slot);
      gl.vertexAttribPointer(slot, size, type, type !== gl.FLOAT, STRIDE, offset);
    });
    return array;
  }

  /**
   * @param {Surface} surface
   * @param {number | null} image Null stands for plain white.
   * @param {number} unit
   */
  #bind({ wrap, isPixelated }, image, unit) {
    const { gl } = this;
    gl.activeTexture(gl.TEXTURE0 + unit);
    gl.bindTexture(gl.TEXTURE_2D, this.#once(`image ${image}`, () => this.#texture(image)));
    const sampler = this.#once(`sampler ${wrap} ${isPixelated}`, () => {
      const made = gl.createSampler();
      const way = [gl.REPEAT, gl.CLAMP_TO_EDGE, gl.MIRRORED_REPEAT, gl.CLAMP_TO_EDGE][wrap];
      gl.samplerParameteri(made, gl.TEXTURE_WRAP_S, way);
      gl.samplerParameteri(made, gl.TEXTURE_WRAP_T, way);
      gl.samplerParameteri(made, gl.TEXTURE_MAG_FILTER, isPixelated ? gl.NEAREST : gl.LINEAR);
      // No mipmaps: they would mix the neighbouring colours of a palette.
      gl.samplerParameteri(made, gl.TEXTURE_MIN_FILTER, isPixelated ? gl.NEAREST : gl.LINEAR);
      return made;
    });
    gl.bindSampler(unit, sampler);
  }

  /** @param {number | null} image */
  #texture(image) {
    const { gl } = this;
    const texture = gl.createTexture();
    const white = new ImageData(new Uint8ClampedArray(4).fill(255), 1);
    const source = image === null ? white : this.#images[image];
    gl.bindTexture(gl.TEXTURE_2D, texture);
    gl.texImage2D(gl.TEXTURE_2D, 0, gl.RGBA, gl.RGBA, gl.UNSIGNED_BYTE, source);
    return texture;
  }
}

/** Cameras, as the matrices that shaders take. */

import { WIDTH } from "../game/cells.js";

/** @import {Door, Model, Point} from "../cargo.js" */

const [NEAR, FAR] = [0.2, 80];
const FLOOR = [0, 0, 1, 1e-4];
export const NO_CUT = [0, 0, 0, 1];
const OFF_GLASS = 1e-4;
const BOARD_EYE = [WIDTH / 2, -8, 14];
const BOARD_MARGIN = 0.8;

export class Lens {
  /**
   * @param {DOMMatrix} matrix From the hall to the picture, which runs from -1 to 1.
   * @param {Point} eye
   * @param {number[]} cut The plane behind which no piece shows: the floor, or a mirror's glass.
   */
  constructor(matrix, eye, cut = FLOOR, isMirrored = false) {
    this.matrix = matrix;
    this.eye = eye;
    this.cut = cut;
    this.isMirrored = isMirrored;
  }

  /**
   * Where a point falls in the picture, from 0 to 1 rightward and downward.
   * @param {Point} point
   */
  project(point) {
    const [x, y] = moved(this.matrix, point);
    return [(1 + x) / 2, (1 - y) / 2];
  }

  /**
   * The point of the floor that shows at a place of the picture.
   * @param {number} x
   * @param {number} y
   */
  floorAt(x, y) {
    const way = minus(moved(this.matrix.inverse(), [2 * x - 1, 1 - 2 * y, 0]), this.eye);
    return this.eye.map((start, axis) => start - (way[axis] * this.eye[2]) / way[2]);
  }

  /**
   * The lens for what shows in a pane of a piece, or null if the pane faces away.
   * @param {number[]} plane In the piece's own coordinates.
   * @param {DOMMatrix} toHall
   */
  reflected([a, b, c, d], toHall) {
    const { x, y, z } = toHall.transformPoint({ x: a, y: b, z: c, w: 0 });
    const normal = [x, y, z];
    const offset = dot(normal, moved(toHall, [0, 0, 0])) - d;
    if (dot(normal, this.eye) <= offset) return null;
    const flip = fromRows(
      normal.map((own, row) => [
        ...normal.map((other, column) => Number(row === column) - 2 * own * other),
        2 * offset * own,
      ]),
    );
    const cut = [...normal, -offset - OFF_GLASS];
    return new Lens(this.matrix.multiply(flip), moved(flip, this.eye), cut, true);
  }
}

/**
 * @param {Door} door
 * @param {number} aspect
 */
export function keyholeLens({ eye, inward, window }, aspect) {
  return lensOn(eye, axesAlong(inward), window, aspect);
}

/** @param {number} aspect */
export function boardLens(aspect) {
  const [low, high] = [-BOARD_MARGIN, WIDTH + BOARD_MARGIN];
  const doors = [[low, 0, 0], [high, 0, 0], [0, low, 0], [0, high, 0.45]];
  return lensRound(BOARD_EYE, [WIDTH / 2, WIDTH / 2, 0], doors, aspect);
}

/**
 * @param {Model} model
 * @param {number} aspect
 */
export function portraitLens({ bounds: [low, high], facets }, aspect) {
  const middle = low.map((start, axis) => (start + high[axis]) / 2);
  const distance = 4 * Math.max(...minus(high, low)) + 1;
  const way = facets ? [0, -0.92, 0.4] : [0.45, -0.8, 0.4];
  const eye = middle.map((start, axis) => start + way[axis] * distance);
  const { matrix } = lensRound(eye, middle, cornersOf([low, high]), aspect);
  return new Lens(matrix, eye, NO_CUT);
}

/**
 * @param {DOMMatrix} matrix
 * @param {Point} point
 */
export function moved(matrix, [x, y, z]) {
  const to = matrix.transformPoint({ x, y, z });
  return [to.x / to.w, to.y / to.w, to.z / to.w];
}

/** @type {(a: Point, b: Point) => Point} */
export const minus = (a, b) => a.map((value, axis) => value - b[axis]);

/** @type {(a: Point, b: Point) => number} */
const dot = (a, b) => a[0] * b[0] + a[1] * b[1] + a[2] * b[2];

/** @param {Point[]} bounds */
export function cornersOf(bounds) {
  return bounds.flatMap(([x]) => bounds.flatMap(([, y]) => bounds.map(([, , z]) => [x, y, z])));
}

/**
 * A lens whose picture just holds some points.
 * @param {Point} eye
 * @param {Point} target
 * @param {Point[]} points
 * @param {number} aspect
 */
function lensRound(eye, target, points, aspect) {
  const axes = axesAlong(minus(target, eye));
  const seen = points.map((point) => axes.map((axis) => dot(axis, minus(point, eye))));
  const [us, vs] = [0, 1].map((axis) => seen.map((point) => point[axis] / point[2]));
  const window = [Math.min(...us), Math.min(...vs), Math.max(...us), Math.max(...vs)];
  return lensOn(eye, axes, window, aspect);
}

/**
 * A lens whose picture holds a window, and more on two sides if its shape differs.
 * @param {Point} eye
 * @param {Point[]} axes
 * @param {number[]} window
 * @param {number} aspect
 */
function lensOn(eye, axes, [left, bottom, right, top], aspect) {
  const high = 2 / Math.max(top - bottom, (right - left) / aspect);
  const wide = high / aspect;
  const projection = fromRows([
    [wide, 0, (-wide * (left + right)) / 2, 0],
    [0, high, (-high * (bottom + top)) / 2, 0],
    [0, 0, (FAR + NEAR) / (FAR - NEAR), (-2 * FAR * NEAR) / (FAR - NEAR)],
    [0, 0, 1, 0],
  ]);
  const view = fromRows(axes.map((axis) => [...axis, -dot(axis, eye)]));
  return new Lens(projection.multiply(view), eye);
}

/**
 * Right, up and ahead, for a level eye.
 * @param {Point} way
 */
export function axesAlong(way) {
  const [x, y, z] = way.map((value) => value / Math.hypot(...way));
  const level = Math.hypot(x, y);
  return [[y / level, -x / level, 0], [(-x * z) / level, (-y * z) / level, level], [x, y, z]];
}

/** @param {number[][]} rows Three, or four. */
export function fromRows([a, b, c, d = [0, 0, 0, 1]]) {
  return new DOMMatrix([0, 1, 2, 3].flatMap((at) => [a[at], b[at], c[at], d[at]]));
}

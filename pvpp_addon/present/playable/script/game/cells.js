/** The hall's cells, which count from a1, row after row. */

export const WIDTH = 6;
export const CELLS = Array.from({ length: WIDTH * WIDTH }, (_, cell) => cell);

/** @param {number} cell */
export function cellName(cell) {
  return "abcdef"[cell % WIDTH] + (Math.floor(cell / WIDTH) + 1);
}

/**
 * The smallest block that holds some cells.
 * @param {number[]} cells
 */
export function blockOf(cells) {
  const columns = cells.map((cell) => cell % WIDTH);
  const rows = cells.map((cell) => Math.floor(cell / WIDTH));
  const [west, east] = [Math.min(...columns), Math.max(...columns) + 1];
  const [south, north] = [Math.min(...rows), Math.max(...rows) + 1];
  return { west, east, south, north, centre: [(west + east) / 2, (south + north) / 2, 0] };
}

/**
 * The cell below a point, or null outside the hall.
 * @param {number[]} point
 */
export function cellUnder([x, y]) {
  const isInside = x >= 0 && x < WIDTH && y >= 0 && y < WIDTH;
  return isInside ? Math.floor(y) * WIDTH + Math.floor(x) : null;
}

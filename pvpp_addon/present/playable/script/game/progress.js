/** What the player has done. It is kept in the browser, or only in memory if that is refused. */

import { Hall } from "./hall.js";

/** @import {Cargo, Puzzle} from "../cargo.js" */

/**
 * @typedef {object} Entry What is kept of a puzzle.
 * @property {unknown} [placement]
 * @property {boolean} [hinted]
 * @property {"alone" | "withHints"} [solved]
 */

// With the version of what is stored. Each puzzle has its own item, so tabs don't undo each other.
const PREFIX = "pvpp/1/";

export class Progress {
  /** @type {Map<string, unknown>} */
  #unstored = new Map();
  #cargo;
  #page;

  /** @param {Cargo} cargo */
  constructor(cargo) {
    this.#cargo = cargo;
    this.#page = `last/${cargo.puzzles[0].key}`;
    this.isKept = true;
    this.#write("tried", true);
  }

  get language() {
    return String(this.#read("language") ?? "");
  }

  set language(code) {
    this.#write("language", code);
  }

  /** The number of the puzzle that was open last, from 0. */
  get last() {
    const key = this.#read(this.#page);
    return Math.max(0, this.#cargo.puzzles.findIndex((puzzle) => puzzle.key === key));
  }

  set last(number) {
    this.#write(this.#page, this.#cargo.puzzles[number].key);
  }

  /**
   * @param {Puzzle} puzzle
   * @returns {Entry}
   */
  entry(puzzle) {
    return Object(this.#read(puzzle.key));
  }

  /**
   * @param {Puzzle} puzzle
   * @param {Entry} change
   */
  note(puzzle, change) {
    this.#write(puzzle.key, { ...this.entry(puzzle), ...change });
  }

  /**
   * The hall as it was left, less any piece whose stored spot makes no sense.
   * @param {Puzzle} puzzle
   */
  hall(puzzle) {
    const { placement } = this.entry(puzzle);
    let hall = new Hall(this.#cargo, puzzle);
    for (const piece of Array.isArray(placement) ? hall.free : []) {
      const spot = Object(placement)[piece];
      const exists = Number.isInteger(spot) && spot in hall.spotsFor(piece);
      if (exists && !hall.obstacle(piece, spot)) hall = hall.with(piece, spot);
    }
    return hall;
  }

  /**
   * @param {string} key
   * @returns {unknown}
   */
  #read(key) {
    if (this.#unstored.has(key)) return this.#unstored.get(key);
    try {
      return JSON.parse(localStorage.getItem(PREFIX + key) ?? "null");
    } catch {
      return null; // Refused or damaged: the player starts afresh.
    }
  }

  /**
   * @param {string} key
   * @param {unknown} value
   */
  #write(key, value) {
    try {
      localStorage.setItem(PREFIX + key, JSON.stringify(value));
      this.#unstored.delete(key);
    } catch {
      this.#unstored.set(key, value);
      this.isKept = false;
    }
  }
}

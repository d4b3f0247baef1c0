/** Texts in the chosen language. They all come from the add-on: see `words.py`. */

/** @import {Cargo, Text} from "../cargo.js" */

/** @type {Cargo} */
let cargo;
let chosen = 0;

/** @param {Cargo} loaded */
export function loadWords(loaded) {
  cargo = loaded;
  chooseLanguage(cargo.language);
}

/**
 * The player's own choice, or else the designer's, unless that was only the default.
 * @param {string | null} stored
 */
export function firstLanguage(stored) {
  const designers = cargo.language === cargo.languages[0] ? null : cargo.language;
  const wishes = [stored, designers, ...navigator.languages.map((tag) => tag.split("-")[0])];
  return wishes.find((wish) => wish && cargo.languages.includes(wish)) ?? cargo.language;
}

/** @param {string} language */
export function chooseLanguage(language) {
  chosen = cargo.languages.indexOf(language);
  document.documentElement.lang = language;
}

/** The language to offer instead, and its own name for itself. */
export function otherLanguage() {
  const next = (chosen + 1) % cargo.languages.length;
  return { code: cargo.languages[next], name: cargo.words.language[next] };
}

/** @param {Text} text */
export function say(text) {
  return text[chosen];
}

/**
 * One of the page's own texts. Slots are filled in one pass, so braces in a name stay as they are.
 * @param {string} name
 * @param {Record<string, string | number>} slots
 */
export function word(name, slots = {}) {
  return say(cargo.words[name]).replace(/\{(\w+)\}/g, (_, slot) => String(slots[slot]));
}

/**
 * The text with a capital letter and a stop.
 * @param {string} text
 */
export function sentence(text) {
  return text.charAt(0).toUpperCase() + text.slice(1) + (/[.!?]$/.test(text) ? "" : ".");
}

/** Starts the game. Until it has, and wherever it can't, the page shows the plans. */

import { unpack } from "./cargo.js";
import { openPainter } from "./drawing/painter.js";
import { Progress } from "./game/progress.js";
import { chooseLanguage, firstLanguage, loadWords, word } from "./game/words.js";
import { Screen } from "./screen/screen.js";

/** @param {string} reason */
function showPlans(reason) {
  document.body.classList.remove("playing");
  document.querySelector(".game")?.remove();
  document.getElementById("notice")?.replaceChildren(reason);
}

async function start() {
  const cargo = await unpack(document.getElementById("cargo")?.textContent ?? "");
  loadWords(cargo);
  try {
    const painter = await openPainter(cargo);
    if (!painter) return showPlans(word("noWebGl"));
    const progress = new Progress(cargo);
    chooseLanguage(firstLanguage(progress.language));
    document.body.classList.add("playing");
    new Screen(cargo, painter, progress).start();
  } catch (error) {
    showPlans(word("broken", { cause: String(error) }));
    throw error;
  }
}

start();

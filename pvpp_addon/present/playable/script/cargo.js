/** What the add-on put in the page: `cargo.py` packs it. Hall coordinates are the add-on's. */

/**
 * @typedef {string[]} Text A text in each of the cargo's languages.
 * @typedef {number[]} Point
 * @typedef {[number, number]} Span Where some of the cargo's bytes start and end.
 */

/**
 * @typedef {object} Surface Triangles that are drawn in one go.
 * @property {Span} vertices
 * @property {Span} indices
 * @property {boolean} isClear Whether it hides nothing.
 * @property {number | null} image
 * @property {number | null} glowImage
 * @property {number} wrap 0 repeats the image, 1 extends it, 2 mirrors it and 3 clips it.
 * @property {boolean} isPixelated
 */

/**
 * @typedef {object} Model
 * @property {Surface[]} surfaces
 * @property {{plane: number[], glass: Surface}[]} panes Mirrors, each facing its plane's front.
 * @property {Point[]} bounds Its lowest and its highest corner.
 * @property {number} facets How many turns bring a ghost onto itself; 0 for furniture.
 */

/**
 * @typedef {object} Lobby
 * @property {number} reach From the hall's centre to a wall.
 * @property {Surface[]} room
 * @property {Surface[]} indoors What would come between the player and the board.
 * @property {Surface} plate
 */

/**
 * @typedef {object} Spot One way for a piece to stand.
 * @property {number[]} matrix
 * @property {number[]} cells They count from a1, row after row.
 * @property {number} turn In quarter turns.
 * @property {number} same The first spot of its list that gives the piece the same surface.
 */

/**
 * @typedef {object} Piece
 * @property {Text} name
 * @property {Text} phrase What a sentence calls it.
 * @property {boolean} isGhost
 * @property {number} model
 * @property {number} spots Which list of spots it has. That of a locked piece has just one.
 * @property {number} likeness Equal for pieces that can be swapped.
 * @property {number[]} rivals The pieces that it may not share a cell with.
 * @property {number[]} barred The cells that it may not take.
 */

/**
 * @typedef {object} Door
 * @property {string} name
 * @property {Point} eye
 * @property {Point} threshold
 * @property {Point} inward
 * @property {number[]} window Left, bottom, right and top of what to show, at a distance of 1.
 * @property {Point[]} field The floor on which it sees any ghost.
 * @property {Point[]} fringe The floor on which it may see a tall one.
 */

/**
 * @typedef {object} Reason Something of the deducer's to check on the board.
 * @property {Text} look
 * @property {Text} why
 * @property {number[]} cells
 * @property {Point[][]} rays
 */

/**
 * @typedef {object} Narrowing What a reason means for one piece.
 * @property {number} piece
 * @property {number[]} left
 * @property {number[]} closed The spots that neither it nor a piece like it can take any more.
 * @property {Text} conclusion
 */

/** @typedef {Reason & Narrowing} Step */

/**
 * @typedef {object} Refutation Why a piece, or one like it, can't take a spot that no step closes.
 * @property {number} piece
 * @property {number} spot
 * @property {(Reason | Step)[]} reasons
 */

/**
 * @typedef {object} Puzzle
 * @property {string} key The same for the same challenge, in any page.
 * @property {Text} title
 * @property {string} author
 * @property {Text | null} level
 * @property {Text | null} note
 * @property {Text} task
 * @property {Text[]} rules
 * @property {number} lobby
 * @property {Door[]} doors
 * @property {Piece[]} pieces
 * @property {number} free How many pieces are to be placed. They come first.
 * @property {number[][]} solutions All of them, up to swaps: a spot for each free piece.
 * @property {Step[]} steps
 * @property {Refutation[]} refutations
 */

/**
 * @typedef {object} Cargo
 * @property {Text} title
 * @property {string[]} languages
 * @property {string} language The one that it was exported in.
 * @property {Record<string, Text>} words
 * @property {Text[]} credits
 * @property {Puzzle[]} puzzles
 * @property {{title: Text | null, puzzles: number[]}[]} chapters
 * @property {Spot[][]} spotLists
 * @property {Model[]} models
 * @property {Lobby[]} lobbies
 * @property {Span[]} images PNG files.
 * @property {Uint8Array<ArrayBuffer>} bytes
 */

const NEW_LINE = 10;

/**
 * @param {string} packed
 * @returns {Promise<Cargo>}
 */
export async function unpack(packed) {
  const letters = atob(packed);
  const deflated = new Uint8Array(letters.length).map((_, at) => letters.charCodeAt(at));
  const stream = new Blob([deflated]).stream().pipeThrough(new DecompressionStream("deflate"));
  const whole = new Uint8Array(await new Response(stream).arrayBuffer());
  const end = whole.indexOf(NEW_LINE);
  const content = JSON.parse(new TextDecoder().decode(whole.subarray(0, end)));
  return { ...content, bytes: whole.subarray(end + 1) };
}

// What the program sends. ../messages.hpp says what each field means.

/** @typedef {{x: number, y: number}} Place */
/** @typedef {Place & {z: number}} Marker */
/** @typedef {{levels: string[], first: number, edited: number[]}} Index */
/** @typedef {{floor: number, ceiling: number, loops: number[][]}} Outline */
/**
 * @typedef {object} LevelMap
 * @property {string} name
 * @property {string} about
 * @property {number[]} walls
 * @property {number[]} steps
 * @property {Outline[]} sectors
 * @property {number[]} start
 */
/** @typedef {{severity: "error" | "warning" | "info", code: string, message: string, position: number[]}} Pin */
/** @typedef {{sentences: string[], marks: number[], blind_spots: number[][], is_searching: boolean}} SightSummary */
/** @typedef {{sentences: string[], is_visible: boolean, line: number[], obstacle: number[]}} Reason */
/** @typedef {{targets: number[], lines: number[][]}} SightLines */
/**
 * @typedef {object} Trigger
 * @property {string} source
 * @property {string} action
 * @property {string[]} details
 * @property {number[]} lines
 * @property {number[]} sectors
 * @property {number[]} models
 * @property {number[][]} chains
 */
/** @typedef {{tic: number, floor: number, ceiling: number, flat: string, light: number}} Moment */
/** @typedef {{sector: number, moments: Moment[]}} Track */
/** @typedef {{tics: number, outcome: string[], tracks: Track[]}} Timeline */
/** @typedef {{texture: number, first: number, count: number, is_masked: boolean, opacity: number}} Batch */
/** @typedef {{batches: Batch[], sentences: string[]}} Scene */
/**
 * @typedef {object} RegionsState
 * @property {number[]} origin
 * @property {number} cell_size
 * @property {number} width
 * @property {number} height
 * @property {number[]} cells
 * @property {number[]} masks
 * @property {number[]} drawn
 * @property {{cells: number, own: number, drawn: number}[]} regions
 * @property {string[]} sentences
 * @property {{finding: Pin, region: number}[]} problems
 * @property {string} file
 * @property {boolean} is_edited
 * @property {boolean} is_stored
 * @property {boolean} has_conflict
 * @property {boolean} can_undo
 * @property {boolean} can_redo
 */

/** The bits of a sector's mark in the Sight view. */
export const Mark = { sees: 1, seen: 2, effect: 4, blindSpot: 8, storedOpen: 16, storedHidden: 32 };

/**
 * Each sector's mark, from a list of MarkBlocks.
 * @param {ArrayBuffer} blocks
 * @param {number} sectors
 */
export function unpackMarks(blocks, sectors) {
  const planes = Object.keys(Mark).length;
  const bytes = new DataView(blocks);
  const marks = new Uint8Array(sectors);
  for (let block = 0; block < bytes.byteLength; block += 8 * (1 + planes)) {
    const first = bytes.getUint32(block, true);
    for (let plane = 0; plane < planes; plane++) {
      for (let bit = 0; bit < 64; bit++) {
        const byte = bytes.getUint8(block + 8 * (1 + plane) + (bit >> 3));
        if ((byte >> (bit & 7)) & 1) marks[first + bit] |= 1 << plane;
      }
    }
  }
  return marks;
}

// What the program sends. ../session/messages.hpp says what each field means.

/** @typedef {{x: number, y: number}} Place */
/** @typedef {{name: string, number: number, edition: number, failure: string, regions: number, is_edited: boolean}} ListedLevel */
/** @typedef {{levels: ListedLevel[], first: number, failure: string}} Index */
/** @typedef {Place & {z: number, angle: number, type: number, kind: "start" | "monster" | "key" | "item" | "other", sector: number}} Thing */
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
/** @typedef {{sentences: string[], notices: string[], effects: number[], named: number[]}} SightSummary */
/** @typedef {{verdict: string, effects: number[], blind_spots: number[][]}} TableSearch */
/** @typedef {{is_visible: boolean, sentences: string[], line: number[], obstacles: number[]}} Reason */
/** @typedef {{firsts: number[], runs: number[], reasons: Reason[]}} ReasonRow */
/** @typedef {{source: string, action: string, linedefs: number[], lines: number[], sectors: number, steps: number}} Trigger */
/** @typedef {{groups: Trigger[], sets: number[][]}} TriggerList */
/** @typedef {{details: string[], models: number[], chains: number[][]}} TriggerOutcome */
/** @typedef {{tic: number, floor: number, ceiling: number, flat: string, light: number}} Moment */
/** @typedef {{sectors: number[], moments: Moment[]}} Track */
/** @typedef {{tics: number, outcome: string[], tracks: Track[]}} Timeline */
/** @typedef {{texture: number, first: number, count: number, is_masked: boolean, opacity: number}} Batch */
/** @typedef {{batches: Batch[], sentences: string[]}} Scene */
/** @typedef {{text: string, position: number[]}} RouteStep */
/** @typedef {{walks: number[][], steps: RouteStep[]}} Way */
/** @typedef {{sentences: string[], way: Way}} RouteAnswer */
/** @typedef {{position: number[], hurts: boolean, way: Way}} Trap */
/** @typedef {{doubt: string, unreached: number[]}} Reach */
/** @typedef {Place & {counts: number[], angles: number[]}} HeatCell */
/** @typedef {{sentences: string[], cell_size: number, limits: number[], cells: HeatCell[]}} HeatMap */
/** @typedef {{parent: number, sector: number, segs: number, loop: number[]}} Leaf */
/** @typedef {{sentences: string[], partitions: number[], parents: number[], subsectors: Leaf[], splits: number[]}} NodeTree */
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
 * @property {"new" | "saved" | "edited" | "changed" | "gone"} standing
 * @property {string} question
 * @property {number} revision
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

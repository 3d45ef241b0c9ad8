/** @import { Trigger } from "./messages.js" */

/**
 * A test for the triggers that have all the words of a text. A number must be there whole, and
 * after "linedef", "sector", "tag" or "special" it must be that.
 * @param {string} text
 * @param {number[][]} sets Of sectors.
 * @returns {(trigger: Trigger) => boolean}
 */
export function triggerFilter(text, sets) {
  const terms = text
    .toLowerCase()
    .matchAll(/(?:(linedef|line|sector|tag|special)s?\s*)?(\d+)\b|[^\s,]+/g);
  /** @type {((trigger: Trigger, words: string) => boolean)[]} */
  const tests = [...terms].map(([term, noun, digits]) => {
    if (digits === undefined) return (_, words) => words.includes(term);
    const number = Number(digits);
    if (noun?.startsWith("line")) return ({ linedefs }) => linedefs.includes(number);
    if (noun === "sector") {
      const holds = sets.map((sectors) => sectors.includes(number));
      return ({ sectors, steps }) => holds[sectors] || holds[steps];
    }
    const whole = new RegExp(`\\b${noun ? `${noun} ` : ""}${number}\\b`);
    return (_, words) => whole.test(words);
  });
  return (trigger) => {
    const words = `${trigger.source} ${trigger.action}`.toLowerCase();
    return tests.every((test) => test(trigger, words));
  };
}

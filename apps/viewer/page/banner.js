import { paragraphs, part } from "./dom.js";
import { Superseded } from "./source.js";

/** @type {Map<string, string>} */
const messages = new Map();

/**
 * Shows what is wrong, for as long as it is: each cause has one message, or none.
 * @param {"program" | "files" | "address" | "graphics" | "request"} cause
 * @param {unknown} [failure]
 */
export function setBanner(cause, failure = "") {
  if (failure instanceof Superseded) return;
  const text = failure instanceof Error ? failure.message : String(failure);
  if (text === (messages.get(cause) ?? "")) return;
  if (text) messages.set(cause, text);
  else messages.delete(cause);
  part("failure").replaceChildren(...paragraphs([...new Set(messages.values())]));
  part("failure").hidden = messages.size === 0;
}

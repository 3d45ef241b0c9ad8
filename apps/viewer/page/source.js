// Answers come from the program or, in an exported page, from a store within the page.

const store = document.getElementById("answers");
/** @type {Record<string, string> | undefined} */
const stored = store ? JSON.parse(store.textContent) : undefined;

export const isExported = stored !== undefined;

/** @param {string} path */
export function isStored(path) {
  return stored?.[path] !== undefined;
}

/**
 * @param {string} path
 * @param {RequestInit} [options]
 */
async function request(path, options) {
  if (stored) {
    const packed = await fetch(`data:;base64,${stored[path]}`);
    return new Response(packed.body?.pipeThrough(new DecompressionStream("deflate")));
  }
  const response = await fetch(`data/${path}`, options).catch(() => {
    throw new Error("The program does not answer. Is sectorkit view still running?");
  });
  if (!response.ok) throw new Error(await response.text());
  return response;
}

/**
 * @template T
 * @param {string} path
 * @returns {Promise<T>}
 */
export async function ask(path) {
  return (await request(path)).json();
}

/** @param {string} path */
export async function askBytes(path) {
  return (await request(path)).arrayBuffer();
}

/**
 * Asks for a change, and gives the state after it.
 * @template T
 * @param {string} path
 * @param {number[]} numbers
 * @returns {Promise<T>}
 */
export async function send(path, numbers) {
  return (await request(path, { method: "POST", body: numbers.join("/") })).json();
}

/** Keeps a slow answer from overwriting that of a later question. */
export class Latest {
  #turn = 0;

  /** Starts a question. The result tells whether it is still the last one. */
  begin() {
    const turn = ++this.#turn;
    return () => turn === this.#turn;
  }
}

// Answers come from the program or, in an exported page, from a store within the page.

const store = document.getElementById("answers");
/** @type {Record<string, string | undefined> | undefined} */
const stored = store ? JSON.parse(store.textContent) : undefined;

export const isExported = stored !== undefined;

/** The end of a question about a level that the page has left, or that has been read again. */
export class Superseded extends Error {}

export class NoProgram extends Error {
  message = "The program does not answer. Is sectorkit view still running?";
}

/**
 * @param {string | undefined} entry As export.cpp writes them.
 * @returns {Promise<Response>}
 */
async function unpack(entry) {
  if (entry === undefined)
    throw new Error("This export does not hold that answer. sectorkit view gives it.");
  if (entry.startsWith("=")) return unpack(stored?.[entry.slice(1)]);
  if (entry.startsWith("!")) throw new Error(await (await unpack(entry.slice(1))).text());
  const packed = await fetch(`data:;base64,${entry}`);
  return new Response(packed.body?.pipeThrough(new DecompressionStream("deflate")));
}

/**
 * @param {string} path
 * @param {RequestInit} options
 */
export async function request(path, options = {}) {
  if (stored) return unpack(stored[path]);
  for (let pause = 10; ; pause = Math.min(2 * pause, 150)) {
    const response = await fetch(`data/${path}`, options).catch(() => {
      throw new NoProgram();
    });
    if (response.status === 200) return response;
    const text = await response.text();
    if (response.status === 409) throw new Superseded();
    if (response.status !== 202) throw new Error(text);
    await new Promise((resolve) => setTimeout(resolve, pause));
  }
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

import { NoProgram, Superseded, isExported, request } from "./source.js";
/** @import { ListedLevel } from "./messages.js" */

/**
 * An answer that is not waited for. It has neither field until it is there.
 * @template T
 * @typedef {{value?: T, failure?: string}} Peeked
 */

/**
 * One edition of one level, through which all questions about it go. Once it is closed no answer
 * arrives, so none can be shown with another level.
 */
export class Level {
  #prefix;
  #onAnswer;
  #closer = new AbortController();
  /** @type {Map<unknown, Promise<void>>} */
  #done = new Map();
  /** @type {Map<string, Peeked<any>>} */
  #peeked = new Map();

  /**
   * @param {ListedLevel} listed
   * @param {() => void} onAnswer Runs when something that was peeked at has arrived.
   */
  constructor({ name, number, edition }, onAnswer) {
    this.name = name;
    this.number = number;
    this.edition = edition;
    this.#prefix = isExported ? `${number}/` : `edition/${edition}/${number}/`;
    this.#onAnswer = onAnswer;
  }

  close() {
    this.#closer.abort();
  }

  /**
   * Ends as `work` does, unless the level has been closed by then.
   * @template T
   * @param {Promise<T>} work
   */
  guard(work) {
    return work.finally(() => {
      if (this.#closer.signal.aborted) throw new Superseded();
    });
  }

  /**
   * @template T
   * @param {string} path
   * @returns {Promise<T>}
   */
  ask(path) {
    return this.guard(this.#request(path).then((response) => response.json()));
  }

  /** @param {string} path */
  askBytes(path) {
    return this.guard(this.#request(path).then((response) => response.arrayBuffer()));
  }

  /**
   * An answer as far as it is there. The first call asks for it.
   * @template T
   * @param {string} path
   * @returns {Peeked<T>}
   */
  peek(path) {
    const known = this.#peeked.get(path);
    if (known) return known;
    const arrive = (/** @type {Peeked<unknown>} */ answer) => {
      this.#peeked.set(path, answer);
      this.#onAnswer();
    };
    this.#peeked.set(path, {});
    this.ask(path).then(
      (value) => arrive({ value }),
      (failure) => {
        if (failure instanceof NoProgram) this.#peeked.delete(path);
        else if (!(failure instanceof Superseded)) arrive({ failure: failure.message });
      },
    );
    return this.peek(path);
  }

  /**
   * Does some work once for this level, or again if it has failed.
   * @param {unknown} key
   * @param {() => Promise<void>} work
   */
  once(key, work) {
    const done = this.#done.get(key) ?? work();
    this.#done.set(key, done);
    done.catch(() => this.#done.delete(key));
    return this.guard(done);
  }

  /** @param {string} path */
  #request(path) {
    return request(this.#prefix + path, { signal: this.#closer.signal });
  }
}

/** @typedef {typeof import("./tasks.js")} Tasks */

/** A worker, which does one task after another. */
export class Lane {
  /** @type {Worker | undefined} */
  #worker;
  /** @type {{ resolve(value: unknown): void, reject(error: Error): void }[]} */
  #waiting = [];

  /** Loads the module ahead of the first task. */
  start() {
    if (this.#worker) return this.#worker;
    const worker = new Worker(new URL("worker.js", import.meta.url), { type: "module" });
    worker.onmessage = ({ data }) => {
      const task = this.#waiting.shift();
      if ("error" in data) task?.reject(new Error(data.error));
      else task?.resolve(data.value);
    };
    worker.onerror = () => {
      for (const task of this.#waiting) task.reject(new Error("the page's worker could not be loaded"));
      this.end();
    };
    return (this.#worker = worker);
  }

  /**
   * @template {keyof Tasks} Name
   * @param {Name} name
   * @param {Parameters<Tasks[Name]>} parameters
   * @returns {Promise<ReturnType<Tasks[Name]>>}
   */
  ask(name, ...parameters) {
    this.start().postMessage([name, parameters]);
    return new Promise((resolve, reject) => this.#waiting.push({ resolve, reject }));
  }

  /** Drops any tasks. Their promises never settle, so whatever waits for them ends too. */
  interrupt() {
    if (this.#waiting.length > 0) this.end();
  }

  end() {
    if (this.#worker) this.#worker.onmessage = null;
    this.#worker?.terminate();
    [this.#worker, this.#waiting] = [undefined, []];
  }
}

// The table's page talks to its worker through this.

/**
 * @typedef {import("./worker.js").Reply} Reply
 * @typedef {import("./worker.js").Request} Request
 */

export class Analyst {
  /** @type {Worker | undefined} */
  #worker;
  /**
   * What the worker is busy with.
   * @type {Request | undefined}
   */
  #request;
  #receive;

  /** @param {(reply: Reply) => void} receive */
  constructor(receive) {
    this.#receive = receive;
  }

  /** Loads the module, unless a worker has it already. */
  start() {
    if (this.#worker) return this.#worker;
    const worker = new Worker(new URL("worker.js", import.meta.url), { type: "module" });
    const take = (/** @type {Reply} */ reply) => {
      if (worker !== this.#worker) return;
      if (reply.kind === "answer") this.#request = undefined;
      else if (reply.kind !== "ready") this.#dismiss();
      this.#receive(reply);
    };
    worker.addEventListener("message", (event) => take(event.data));
    worker.addEventListener("error", () => take({ kind: "unloaded" }));
    return (this.#worker = worker);
  }

  /**
   * Asks for an analysis, in the place of any other that is running.
   * @param {Request} request
   */
  ask(request) {
    // The Enter key both changes a field and submits the form.
    const { table, labels, form } = this.#request ?? {};
    if (request.table === table && request.labels === labels && request.form === form) return;
    this.stop();
    this.#request = request;
    this.start().postMessage(request);
  }

  /** A running analysis cannot be interrupted, so its worker goes. */
  stop() {
    if (this.#request) this.#dismiss();
  }

  #dismiss() {
    this.#worker?.terminate();
    this.#worker = this.#request = undefined;
  }
}

// Runs the analysis off the page's own thread.

import load, { Analysis, fields, mostBytes, sizeProblem } from "./analysis.js";

/**
 * @typedef {{table: File, labels: File | undefined, form: string}} Request
 * @typedef {{field: string, value: string | null, clears: string[], text: string}} Remedy
 * @typedef {{message: string, remedies: Remedy[], settlement: Remedy[], report: string | null}} Answer
 * @typedef {{kind: "ready", fields: import("./form.js").Field[], mostBytes: number}
 *   | {kind: "unloaded"}
 *   | {kind: "answer", answer: Answer, files: File[]}
 *   | {kind: "failure", message: string}} Reply
 */

/** @param {Reply} reply */
const send = (reply) => postMessage(reply);

const loaded = load().then(
  () => send({ kind: "ready", fields: JSON.parse(fields()), mostBytes: mostBytes() }),
  () => send({ kind: "unloaded" }),
);

addEventListener("message", async (event) => {
  await loaded;
  send(await answer(event.data).catch(failure));
});

/**
 * @param {Request} request
 * @returns {Promise<Reply>}
 */
async function answer({ table, labels, form }) {
  for (const file of [table, labels]) {
    const message = file && sizeProblem(file.name, file.size);
    if (message) return { kind: "failure", message };
  }
  const analysis = new Analysis(table.name, await bytes(table), form, labels?.name, labels && (await bytes(labels)));
  /** @type {Answer} */
  const found = JSON.parse(analysis.answer());
  const files = analysis.fileNames().map((name, index) => {
    const contents = /** @type {Uint8Array<ArrayBuffer>} */ (analysis.takeFile(index));
    return new File([contents], name);
  });
  analysis.free();
  return { kind: "answer", answer: found, files };
}

class Unreadable extends Error {}

/** @param {File} file */
async function bytes(file) {
  const contents = await file.arrayBuffer().catch(() => {
    throw new Unreadable(`${file.name} cannot be read, or has changed since it was chosen. Choose it again.`);
  });
  return new Uint8Array(contents);
}

/**
 * @param {unknown} error
 * @returns {Reply}
 */
function failure(error) {
  const message =
    error instanceof Unreadable
      ? error.message
      : `The analysis broke off, most likely for lack of memory. The program can take larger tables. (${error})`;
  return { kind: "failure", message };
}

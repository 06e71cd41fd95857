// The page for a reader's own table. It sends the table and the form to a worker, and shows the answer.

import { button, make } from "./dom.js";
import { addFields, fitToMethod, point, read } from "./form.js";

/**
 * @typedef {import("./worker.js").Answer} Answer
 * @typedef {import("./worker.js").Reply} Reply
 */

/**
 * @template {Element} Kind
 * @param {string} selector
 * @param {new () => Kind} kind
 */
function find(selector, kind) {
  const element = document.querySelector(selector);
  if (element instanceof kind) return element;
  throw new Error(`the page has no ${selector}`);
}

const form = find("form", HTMLFormElement);
const chooser = find("#file", HTMLInputElement);
const pasted = find("#pasted", HTMLTextAreaElement);
const stop = find("#stop", HTMLButtonElement);
const status = find("#status", HTMLElement);
const remedies = find("#remedies", HTMLElement);
const downloads = find("#downloads", HTMLElement);
const report = find("#report", HTMLIFrameElement);
const dropZone = find(".drop", HTMLElement);

/** @type {File | undefined} */
let table;
let worker = startWorker();

function startWorker() {
  const started = new Worker(new URL("worker.js", import.meta.url), { type: "module" });
  started.addEventListener("message", (event) => started === worker && receive(event.data));
  started.addEventListener("error", () => say("The page could not start its worker.", "problem"));
  return started;
}

/** A running analysis cannot be interrupted, so its worker is replaced. */
function abandon() {
  if (stop.hidden) return;
  worker.terminate();
  worker = startWorker();
  stop.hidden = true;
}

/**
 * @param {string} text
 * @param {"" | "problem"} className
 */
function say(text, className) {
  Object.assign(status, { textContent: text, className });
}

function analyse() {
  fitToMethod(form);
  abandon();
  for (const link of downloads.querySelectorAll("a")) URL.revokeObjectURL(link.href);
  downloads.replaceChildren();
  remedies.replaceChildren();
  report.hidden = true;
  if (!table) return say("Choose a file, or paste a table.", "problem");
  say(`Analysing ${table.name}…`, "");
  stop.hidden = false;
  worker.postMessage({ table, ...read(form) });
}

/** @param {Reply} reply */
function receive(reply) {
  if (reply.kind === "ready") {
    if (!form.hidden) return;
    addFields(reply.fields, find("#main-options", HTMLElement), find("#more-options", HTMLElement));
    find("#limit", HTMLElement).textContent = `A file may have up to ${reply.mostBytes / 1e6} MB.`;
    find("main > .advice", HTMLElement).remove();
    fitToMethod(form);
    form.hidden = false;
  } else if (reply.kind === "failure") {
    abandon();
    say(reply.message, "problem");
  } else {
    stop.hidden = true;
    show(reply.answer, reply.files);
  }
}

/**
 * @param {Answer["remedies"][number]} remedy
 * @returns {boolean} Whether the form has changed.
 */
function press({ field, value, clears }) {
  for (const rival of clears) point(form, rival, "");
  return point(form, field, value);
}

/**
 * @param {Answer} answer
 * @param {File[]} files
 */
function show(answer, files) {
  say(answer.message, answer.report ? "" : "problem");
  if (answer.settlement.length > 0) {
    const settle = () => {
      answer.settlement.forEach(press);
      analyse();
    };
    remedies.append(button("Take the first reading of each", settle));
  }
  for (const remedy of answer.remedies) {
    remedies.append(button(remedy.text, () => press(remedy) && analyse()));
  }
  for (const file of files) {
    const link = { href: URL.createObjectURL(file), download: file.name };
    downloads.append(make("a", link, `Download ${file.name}`));
  }
  if (answer.report) Object.assign(report, { srcdoc: answer.report, hidden: false });
}

/** @param {File | undefined} file */
function take(file) {
  pasted.value = "";
  table = file;
  analyse();
}

/** @param {File} file */
function choose(file) {
  const transfer = new DataTransfer();
  transfer.items.add(file);
  chooser.files = transfer.files;
  take(file);
}

form.addEventListener("submit", (event) => {
  event.preventDefault();
  analyse();
});
form.addEventListener("change", (event) => {
  fitToMethod(form);
  if (event.target === chooser) take(chooser.files?.[0]);
  else if (event.target !== pasted && table) analyse();
});
pasted.addEventListener("input", (event) => {
  chooser.value = "";
  table = pasted.value ? new File([pasted.value], "pasted table") : undefined;
  if (event instanceof InputEvent && event.inputType === "insertFromPaste") analyse();
});
stop.addEventListener("click", () => {
  abandon();
  say("Stopped.", "");
});
find("#example", HTMLButtonElement).addEventListener("click", async () => {
  const penguins = await (await fetch("docs/data/penguins.csv")).blob();
  form.reset();
  const settings = { scale: "on", ignore: "year", missing: "drop", group: "species" };
  for (const [field, value] of Object.entries(settings)) point(form, field, value);
  choose(new File([penguins], "penguins.csv"));
});

for (const type of /** @type {const} */ (["dragover", "dragleave", "drop"])) {
  document.addEventListener(type, (event) => {
    if (!event.dataTransfer?.types.includes("Files")) return;
    event.preventDefault();
    dropZone.classList.toggle("over", type === "dragover");
    if (type === "drop") choose(event.dataTransfer.files[0]);
  });
}

// The report has no scripts, so its frame is fitted to it from here.
const fitter = new ResizeObserver(([entry]) => {
  report.style.height = `${Math.ceil(entry.contentRect.height)}px`;
});
report.addEventListener("load", () => {
  fitter.disconnect();
  if (report.contentDocument) fitter.observe(report.contentDocument.documentElement);
});

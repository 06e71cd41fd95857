// The page for a reader's own table. It sends the table and the form to a worker, and shows the answer.

import { Analyst } from "./analyst.js";
import { button, find } from "./dom.js";
import * as options from "./form.js";
import { fade, reveal, show } from "./outcome.js";
import { watchSources } from "./sources.js";

/**
 * @typedef {import("./worker.js").Answer} Answer
 * @typedef {import("./worker.js").Remedy} Remedy
 */

const FOR_PENGUINS = { scale: "on", ignore: "year", missing: "drop", group: "species" };

const form = find("main form", HTMLFormElement);
const analyst = new Analyst(receive);

/** @type {File | undefined} */
let table;
let isExample = false;
/**
 * The options of the last analysis.
 * @type {options.Values}
 */
let used = new Map();
/** A reader who only changes an option stays at the form, unless there is a problem. */
let wantsResult = false;

/** @param {import("./sources.js").Arrival} arrival */
function arrive({ table: next, kind, isReady }) {
  // The reader never chose the example's options, so they all go with it.
  if (isExample) options.clear(new Map(Object.entries(FOR_PENGUINS)));
  [table, isExample] = [next, kind === "example"];
  if (isExample) {
    reset();
    for (const [name, value] of Object.entries(FOR_PENGUINS)) options.set(name, value);
  } else if (!table) {
    offerAgain(new Map());
  } else if (kind === "whole") {
    offerAgain(options.clear(options.ofOneTable(used)));
    used = new Map();
  }
  if (table && isReady) return analyse(true);
  analyst.stop();
  listOptions();
  show({ text: table && "Press Analyse when the table is ready." });
}

/** @param {boolean} isAskedFor */
function analyse(isAskedFor) {
  listOptions();
  if (!table) return isAskedFor ? show({ text: "Choose a file, or paste a table.", state: "problem" }) : undefined;
  [used, wantsResult] = [options.values(), isAskedFor];
  const { labels, ...texts } = Object.fromEntries(options.inUse());
  analyst.ask({ table, labels: labels instanceof File ? labels : undefined, form: JSON.stringify(texts) });
  show({ text: `Analysing ${table.name}…`, state: "running" });
}

function load() {
  show({ text: "Loading the program…" });
  analyst.start();
}

/** @param {import("./worker.js").Reply} reply */
function receive(reply) {
  switch (reply.kind) {
    case "ready":
      if (!form.hidden) return;
      options.addFields(reply.fields);
      find("#limit", HTMLElement).textContent = `A file may have up to ${reply.mostBytes / 1e6} MB.`;
      form.hidden = false;
      return table ? undefined : show({});
    case "unloaded": {
      const text = "The program could not be loaded. Check your connection, and that this browser runs WebAssembly.";
      return show({ text, state: "problem", buttons: [button("Try again", () => (table ? analyse(true) : load()))] });
    }
    case "failure":
      return show({ text: reply.message, state: "problem" });
    case "answer": {
      const { message, report: html } = reply.answer;
      const buttons = buttonsOf(reply.answer);
      if (!html) return show({ text: message, state: "problem", buttons });
      show({ text: `The report on ${table?.name} is ready.`, buttons, files: reply.files, html });
      fadeIfChanged();
      return wantsResult ? reveal() : undefined;
    }
  }
}

/** @param {Answer} answer */
function buttonsOf({ remedies, settlement }) {
  /** @param {Remedy[]} all */
  function press(...all) {
    for (const { field, value, clears } of all) {
      if (value === null) return options.visit(field);
      for (const rival of clears) options.set(rival, "");
      options.set(field, value);
    }
    analyse(true);
  }
  const buttons = remedies.map((remedy) => button(remedy.text, () => press(remedy)));
  if (settlement.length > 0) buttons.unshift(button("Take the first reading of each", () => press(...settlement)));
  return buttons;
}

/** Most options are folded away, so all that are set are also told in one line. */
function listOptions() {
  const words = options.describe(options.inUse());
  find("#in-use", HTMLElement).textContent = words && `Options in use: ${words}.`;
}

/** @param {options.Values} cleared The options of the last table, which a new one does not get. */
function offerAgain(cleared) {
  const offer = find("#cleared", HTMLElement);
  const restore = () => {
    cleared.forEach((value, name) => options.set(name, value));
    offer.replaceChildren();
    analyse(true);
  };
  const words = `The last table's options were not applied to this one: ${options.describe(cleared)}.`;
  offer.replaceChildren(...(cleared.size > 0 ? [words, " ", button("Apply them", restore)] : []));
}

function reset() {
  options.reset();
  offerAgain(new Map());
}

/** A field of text takes effect only when the reader leaves it. */
function fadeIfChanged() {
  const now = options.values();
  fade(now.size !== used.size || [...now].some(([name, value]) => used.get(name) !== value));
}

form.addEventListener("submit", (event) => {
  event.preventDefault();
  analyse(true);
});
for (const fields of form.querySelectorAll(".options")) {
  fields.addEventListener("input", fadeIfChanged);
  fields.addEventListener("change", () => {
    options.fitToMethod();
    analyse(false);
  });
}
find("#reset-options", HTMLButtonElement).addEventListener("click", () => {
  reset();
  analyse(false);
});
find("#stop", HTMLButtonElement).addEventListener("click", () => {
  analyst.stop();
  show({ text: "Stopped." });
  reveal();
});
watchSources(arrive, (text) => show({ text, state: "problem" }));
find("main > .advice", HTMLElement).remove();
load();

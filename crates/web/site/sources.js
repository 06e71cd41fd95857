// The ways in which a table reaches its page: chosen, dropped, pasted, typed, or our example.

import { fetchBlob, find, hold, messageOf } from "./dom.js";

/**
 * @typedef {object} Arrival
 * @property {File | undefined} table There is none once the paste box is emptied.
 * @property {"whole" | "example" | "edit"} kind Only an edit is still the table that was there.
 * @property {boolean} isReady A table that is being typed is not.
 */

const PENGUINS = new URL("../docs/data/penguins.csv", import.meta.url);

const chooser = find("#file", HTMLInputElement);
const pasted = find("#pasted", HTMLTextAreaElement);

/**
 * @param {(arrival: Arrival) => void} arrive
 * @param {(why: string) => void} refuse
 */
export function watchSources(arrive, refuse) {
  /** @type {File | undefined} */
  let chosen;
  /** A download of the example is dropped if another table has come since it began. */
  let arrivals = 0;

  /**
   * @param {File | undefined} file
   * @param {Arrival["kind"]} kind
   */
  function choose(file, kind) {
    arrivals += 1;
    pasted.value = "";
    chosen = hold(chooser, file);
    arrive({ table: chosen, kind, isReady: true });
  }
  /** @param {string} why */
  function fail(why) {
    choose(undefined, "whole");
    refuse(why);
  }

  chooser.addEventListener("change", () => {
    // A dialog that is cancelled empties the chooser, and is no new choice.
    if (chooser.files?.length) choose(chooser.files[0], "whole");
    else hold(chooser, chosen);
  });

  let replacesAll = true;
  pasted.addEventListener("beforeinput", () => {
    replacesAll = pasted.selectionEnd - pasted.selectionStart >= pasted.value.trim().length;
  });
  pasted.addEventListener("input", (event) => {
    arrivals += 1;
    chosen = hold(chooser, undefined);
    arrive({
      table: pasted.value.trim() ? new File([pasted.value], "pasted table") : undefined,
      kind: replacesAll ? "whole" : "edit",
      isReady: event instanceof InputEvent && event.inputType.startsWith("insertFrom"),
    });
  });

  find("#example", HTMLButtonElement).addEventListener("click", async () => {
    const turn = (arrivals += 1);
    try {
      const penguins = await fetchBlob(PENGUINS);
      if (turn === arrivals) choose(new File([penguins], "penguins.csv"), "example");
    } catch (error) {
      if (turn === arrivals) fail(`The penguins could not be loaded, since ${messageOf(error)}.`);
    }
  });

  /** @param {DataTransfer} transfer */
  function drop({ files, items }) {
    if (files.length !== 1) fail(`Drop one file at a time. That was ${files.length}.`);
    else if ([...items].some((item) => item.webkitGetAsEntry()?.isDirectory)) {
      fail(`${files[0].name} is a folder. This page takes one file, and only the program reads folders.`);
    } else choose(files[0], "whole");
  }
  catchDrops(document, drop);
  // The report is a document of its own, and a new one each time.
  const report = find("#report", HTMLIFrameElement);
  report.addEventListener("load", () => report.contentDocument && catchDrops(report.contentDocument, drop));
}

/**
 * @param {Document} area
 * @param {(transfer: DataTransfer) => void} drop
 */
function catchDrops(area, drop) {
  for (const type of /** @type {const} */ (["dragover", "dragleave", "drop"])) {
    area.addEventListener(type, (event) => {
      const isForAnOption = event.target instanceof Element && event.target.matches('.options [type="file"]');
      if (isForAnOption || !event.dataTransfer?.types.includes("Files")) return;
      event.preventDefault();
      find(".drop", HTMLElement).classList.toggle("over", type === "dragover");
      if (type === "drop") drop(event.dataTransfer);
    });
  }
}

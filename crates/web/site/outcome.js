// What the table's page shows under its form: a message, its buttons, the downloads and the report.

import { find, make } from "./dom.js";

const progress = find("#progress", HTMLElement);
const status = find("#status", HTMLElement);
const stop = find("#stop", HTMLButtonElement);
const remedies = find("#remedies", HTMLElement);
const downloads = find("#downloads", HTMLElement);
const report = find("#report", HTMLIFrameElement);

/**
 * @typedef {object} Outcome
 * @property {string} [text] The message.
 * @property {"running" | "problem"} [state] While running, the message and Stop stay in view.
 * @property {HTMLElement[]} [buttons] The remedies.
 * @property {File[]} [files] What there is to download.
 * @property {string | null} [html] The report.
 */

/**
 * Replaces everything that was shown, so that no part of an old result stays.
 * @param {Outcome} outcome
 */
export function show({ text = "", state, buttons = [], files = [], html }) {
  status.replaceChildren(...text.split("\n").map((line) => make("span", {}, line)));
  status.classList.toggle("problem", state === "problem");
  progress.classList.toggle("running", state === "running");
  stop.hidden = state !== "running";
  remedies.replaceChildren(...buttons);
  for (const link of downloads.querySelectorAll("a")) URL.revokeObjectURL(link.href);
  downloads.replaceChildren(
    ...files.map((file) => make("a", { href: URL.createObjectURL(file), download: file.name }, `Download ${file.name}`)),
  );
  report.hidden = !html;
  // Until the frame has loaded it holds the report before, which the style hides.
  if (html) Object.assign(report, { ariaBusy: "true", srcdoc: html });
  fade(false);
  if (state === "problem") reveal();
}

/**
 * Marks the result as one of other options than the form now has, or takes that mark away.
 * @param {boolean} isOutdated
 */
export function fade(isOutdated) {
  for (const part of [downloads, report]) part.classList.toggle("outdated", isOutdated);
  find("#outdated", HTMLElement).hidden = !isOutdated || report.hidden;
}

/** Scrolls as little as will show the message, its buttons, and the start of any report. */
export function reveal() {
  const { top } = progress.getBoundingClientRect();
  const bottom = downloads.getBoundingClientRect().bottom + (report.hidden ? 0 : innerHeight / 2);
  scrollBy({ top: Math.min(Math.max(0, bottom - innerHeight), top), behavior: "instant" });
}

// The report has no scripts, so its frame is fitted to it from here.
const fitter = new ResizeObserver(([entry]) => {
  report.style.height = `${Math.ceil(entry.contentRect.height)}px`;
});
report.addEventListener("load", () => {
  report.ariaBusy = "false";
  fitter.disconnect();
  if (report.contentDocument) fitter.observe(report.contentDocument.documentElement);
});

// What the tests of the table's page share.

import { writeFileSync } from "node:fs";
import { fileURLToPath } from "node:url";

import { note } from "./session.js";

/** @typedef {import("playwright-core").Page} Page */

export const PENGUINS = fileURLToPath(new URL("../../../docs/data/penguins.csv", import.meta.url));

/** The first chapter's four points, whose first component has 80.0% of the variance. */
export const FOUR = "a,b\n4,2\n-4,-2\n1,-2\n-1,2\n";

/**
 * A table of three columns and thirty rows, with this text in one cell.
 * @param {string} cell
 */
export function thirtyRows(cell) {
  const rows = Array.from({ length: 30 }, (_, i) => `${(i * i) % 7},${i === 20 ? cell : i % 5},${(i * 5) % 11}\n`);
  return `a,b,c\n${rows.join("")}`;
}

/**
 * Writes a file, and chooses it.
 * @param {Page} page
 * @param {string} name
 * @param {string | Buffer} contents
 */
export async function choose(page, name, contents) {
  writeFileSync(note(name), contents);
  await page.locator("#file").setInputFiles(note(name));
}

/**
 * The report, once the analysis has ended well.
 * @param {Page} page
 */
export async function report(page) {
  await page.locator('#report:not([aria-busy="true"])').waitFor();
  const body = page.frameLocator("#report").locator("main");
  await body.waitFor();
  return body;
}

/**
 * The message, once the analysis has ended badly.
 * @param {Page} page
 */
export function problem(page) {
  return page.locator("#status.problem").innerText();
}

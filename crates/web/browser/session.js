// One browser for all the tests, and the notes that they leave for the native comparison.

import assert from "node:assert/strict";
import { existsSync, writeFileSync } from "node:fs";
import { delimiter, join, resolve } from "node:path";
import { after, test } from "node:test";

import { chromium, firefox } from "playwright-core";

/**
 * @typedef {import("playwright-core").Page} Page
 * @typedef {import("playwright-core").BrowserContextOptions} Device
 */

/** @param {string} name */
export function setting(name) {
  const value = process.env[name];
  assert(value, `${name} is not set: run \`cargo xtask browser\``);
  return value;
}

/** @param {string} name */
export const note = (name) => join(setting("NOTES"), name);

/** @type {{frames: object[], photographs: object[]}} */
export const seen = { frames: [], photographs: [] };

/** @type {Device} */
export const DESK = { viewport: { width: 1280, height: 900 } };
/** @type {Device} */
export const PHONE = { viewport: { width: 360, height: 740 }, hasTouch: true, colorScheme: "dark" };

/** In milliseconds. It only ends a test that hangs, and so is far more than a busy machine needs. */
const PATIENCE = 180_000;

/** @param {string[]} names Paths of programs, or their names on the `PATH`. */
function findProgram(...names) {
  const folders = (process.env.PATH ?? "").split(delimiter);
  const paths = names.flatMap((name) => folders.map((folder) => resolve(folder, name)));
  return paths.find(existsSync) ?? assert.fail(`cannot find ${names[0]}: install it, or see docs/book.md`);
}

// Firefox is driven by WebDriver BiDi. Playwright 1.65 sends it a command that ESR 153 lacks.
const { CHROMIUM, FIREFOX } = process.env;
const browser = await (FIREFOX
  ? firefox.launch({
      channel: "moz-firefox",
      executablePath: findProgram(FIREFOX),
      // As in the driven Chromium, Back loads a page again.
      firefoxUserPrefs: { "browser.sessionhistory.max_total_viewers": 0 },
    })
  : chromium.launch({
      executablePath: CHROMIUM ? findProgram(CHROMIUM) : findProgram("chromium", "google-chrome", "chromium-browser"),
      args: ["--disable-gpu", "--disable-quic", "--disable-background-networking"],
    }));

after(async () => {
  await browser.close();
  writeFileSync(note("seen.json"), JSON.stringify(seen));
});

class Unsupported extends Error {}

/**
 * In Firefox, this ends the test and reports it as skipped.
 * @param {string} what What cannot be done to Firefox from outside.
 */
export function needsChromium(what) {
  if (FIREFOX) throw new Unsupported(`only Chromium's driver has ${what}`);
}

/**
 * A test on one page. It also fails on any error in the page, and on any request that is not a
 * plain fetch of one of the book's own files. A test that causes such `faults` empties their list.
 * @param {string} title
 * @param {string} path
 * @param {Device} device
 * @param {(page: Page, faults: string[]) => Promise<void>} body
 */
export function onPage(title, path, device, body) {
  test(title, async (report) => {
    const context = await browser.newContext(device);
    context.setDefaultTimeout(PATIENCE);
    /** @type {string[]} */
    const faults = [];
    context.on("weberror", (error) => faults.push(error.error().message));
    context.on("console", (message) => {
      // Firefox lays a formula out while it is still arriving, and complains of the missing part.
      const isEarly = message.text().startsWith("Incorrect number of children");
      if (message.type() === "error" && !isEarly) faults.push(message.text());
    });
    context.on("request", (request) => {
      const url = request.url().replace(/^blob:/, "");
      const isPlain = url.startsWith(setting("BOOK")) && !url.includes("?") && request.method() === "GET";
      if (!isPlain) faults.push(`${request.method()} ${url}`);
    });
    try {
      const page = await context.newPage();
      await page.goto(setting("BOOK") + path);
      // The font for mathematics moves what follows a formula.
      await page.evaluate(() => document.fonts.ready.then(() => {}));
      await body(page, faults);
      assert.deepEqual(faults, []);
    } catch (error) {
      if (!(error instanceof Unsupported)) throw error;
      report.skip(error.message);
    } finally {
      await context.close();
    }
  });
}

/**
 * Opens a page of the book, and waits until its figures move and its font has loaded.
 * @param {Page} page
 * @param {string} path
 */
export async function visit(page, path) {
  await page.goto(setting("BOOK") + path);
  await alive(page);
}

/**
 * The photograph is left out, since it comes alive only as the reader nears it.
 * @param {Page} page
 */
export async function alive(page) {
  await page.waitForFunction(() => !document.querySelector('[data-live]:not(.live, [data-live="photograph"])'));
  await page.evaluate(() => document.fonts.ready.then(() => {}));
}

/**
 * Waits until what was asked for before the next frame has been drawn.
 * @param {Page} page
 */
export function settle(page) {
  return page.evaluate(() => new Promise((done) => requestAnimationFrame(() => setTimeout(done))));
}

/** @param {Page} page */
export function overflow(page) {
  return page.evaluate(() => document.documentElement.scrollWidth - document.documentElement.clientWidth);
}

/**
 * Downloads the text that a link offers. Firefox's driver reports no download, so there the text
 * is fetched, from a page whose policy allows that.
 * @param {import("playwright-core").Locator} link
 * @param {string} path
 */
export async function save(link, path) {
  const page = link.page();
  if (FIREFOX) {
    const url = `${await link.getAttribute("href")}`;
    const other = await page.context().newPage();
    await other.goto(`${setting("BOOK")}docs/book.html`);
    writeFileSync(path, await other.evaluate(async (blob) => (await fetch(blob)).text(), url));
    await other.close();
  } else {
    const [download] = await Promise.all([page.waitForEvent("download"), link.click()]);
    await download.saveAs(path);
  }
}

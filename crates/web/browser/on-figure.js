// What the tests of the live figures share.

import assert from "node:assert/strict";

import { PHONE, note, onPage, overflow, seen, settle } from "./session.js";

/**
 * @typedef {import("playwright-core").Page} Page
 * @typedef {import("playwright-core").Locator} Locator
 * @typedef {{values: number[], numbers: number[], caption: string}} State
 */

/**
 * A test of one figure. `look` notes the figure's state for the native comparison, and returns it.
 * @param {string} title
 * @param {[string, string]} where The chapter, and the figure's name.
 * @param {import("./session.js").Device} device
 * @param {(figure: Locator, look: () => Promise<State>, page: Page) => Promise<void>} body
 */
export function onFigure(title, [chapter, name], device, body) {
  onPage(title, `docs/learn/${chapter}.html`, device, async (page) => {
    const figure = page.locator(`[data-live="${name}"].live`);
    await figure.scrollIntoViewIfNeeded();
    const look = async () => {
      await settle(page);
      const [values, numbers] = await Promise.all(
        ["data-values", "data-numbers"].map(async (key) => JSON.parse(`${await figure.getAttribute(key)}`)),
      );
      seen.frames.push({ name, values, numbers });
      return { values, numbers, caption: (await figure.locator("figcaption").innerText()).replace(/\s/g, " ") };
    };
    await look();
    await body(figure, look, page);
    assert.equal(await overflow(page), 0);
    await figure.screenshot({ path: note(`${name}-${device === PHONE ? "phone" : "desk"}.png`) });
  });
}

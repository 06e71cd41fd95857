// Every page on a screen of 360 pixels, and the pictures at other widths.

import assert from "node:assert/strict";

import { flaws } from "./flaws.js";
import { PHONE, onPage, setting, settle, visit } from "./session.js";

/** @typedef {import("playwright-core").Page} Page */

/** @param {Page} page */
async function unfold(page) {
  await page.evaluate(() => document.querySelectorAll("details").forEach((answer) => (answer.open = true)));
  await settle(page);
  await page.evaluate(() => document.fonts.ready.then(() => {}));
  await settle(page);
}

/**
 * The figures whose numbers are off the screen, or covered, while one of their sliders is on it.
 * Each slider is tried at the top, in the middle and at the foot of the screen.
 */
function figuresThatHideTheirNumbers() {
  const isSeen = (/** @type {Element} */ element) => {
    const { left, top, width, bottom } = element.getBoundingClientRect();
    return [top + 2, bottom - 2].every((y) => element.contains(document.elementFromPoint(left + width / 2, y)));
  };
  return [...document.querySelectorAll('.live [type="range"]')].flatMap((slider) => {
    const figure = /** @type {HTMLElement} */ (slider.closest(".live"));
    const caption = /** @type {Element} */ (figure.querySelector("figcaption"));
    const sights = [0, 0.5, 1].map((share) => {
      const { top, height } = slider.getBoundingClientRect();
      scrollBy(0, top - share * (innerHeight - height));
      return isSeen(slider) ? isSeen(caption) : undefined;
    });
    return sights.includes(true) && !sights.includes(false) ? [] : [`numbers off the screen: ${figure.dataset.live}`];
  });
}

onPage("nothing on any page is cut off or too small on a phone, with the answers unfolded", "index.html", PHONE, async (page) => {
  const links = await page.locator("header a, #book-contents a").evaluateAll((all) =>
    all.map((link) => /** @type {HTMLAnchorElement} */ (link).href.replace(/#.*/, "")),
  );
  const paths = new Set(links.map((link) => link.slice(setting("BOOK").length))).add("crates/eigen/src/ql.rs.html");
  assert(paths.size > 30);
  const found = [];
  for (const path of paths) {
    await visit(page, path);
    await unfold(page);
    const lines = [...(await page.evaluate(flaws)), ...(await page.evaluate(figuresThatHideTheirNumbers))];
    found.push(...lines.map((line) => `${path}: ${line}`));
  }
  assert(found.length === 0, found.join("\n"));
});

onPage("the walk finds each kind of flaw, once the style that prevents it is undone", "index.html", PHONE, async (page) => {
  /** @type {Record<string, [string, RegExp][]>} */
  const cases = {
    "docs/learn/implicit-ql.html": [
      [".formula { font-size: 2em !important }", /^cut off/],
      [".formula { font-size: 9px !important }", /^too small/],
      ["details pre { width: max-content }", /^the page is wider/],
      [".still img { width: 60% }", /^labels too small: figures/],
      [".panel svg { width: 60% !important }", /^labels too small: a live/],
      [".live figcaption { position: static !important }", /^numbers off the screen/],
    ],
    "docs/command-line.html": [
      ["table, table * { display: revert !important; white-space: nowrap }", /^cut off/],
      [".whole { white-space: normal !important }", /^broken flag/],
    ],
  };
  for (const [path, styles] of Object.entries(cases)) {
    await visit(page, path);
    await unfold(page);
    for (const [content, flaw] of styles) {
      const style = await page.addStyleTag({ content });
      const lines = [...(await page.evaluate(flaws)), ...(await page.evaluate(figuresThatHideTheirNumbers))];
      assert(lines.some((line) => flaw.test(line)), `${content} gave only ${lines}`);
      await style.evaluate((element) => element.parentNode?.removeChild(element));
    }
  }
});

onPage("the still pictures can be read at any width", "docs/reproduction.html", PHONE, async (page) => {
  for (const width of [600, 800, 1024, 1280, 1500]) {
    await page.setViewportSize({ width, height: 800 });
    await settle(page);
    assert.deepEqual(await page.evaluate(flaws), [], `${width} pixels`);
  }
});

// Formulas in the book's own font, judged by their ink on the screen.

import assert from "node:assert/strict";

import { DESK, onPage, setting } from "./session.js";

/** @typedef {import("playwright-core").Locator} Locator */

/** The size at which a letter is looked at, in pixels. */
const EM = 200;

/**
 * The stretches of rows in which the element's picture has ink, from the top, as their heights
 * and those of the gaps between them.
 * @param {Locator} locator
 * @returns {Promise<number[]>}
 */
async function stripes(locator) {
  return locator.page().evaluate(async (bytes) => {
    const picture = await createImageBitmap(new Blob([new Uint8Array(bytes)]));
    const { width, height } = picture;
    const canvas = /** @type {OffscreenCanvasRenderingContext2D} */ (new OffscreenCanvas(width, height).getContext("2d"));
    canvas.drawImage(picture, 0, 0);
    const hasInk = (/** @type {number} */ y) => canvas.getImageData(0, y, width, 1).data.some((value) => value < 128);
    const rows = Array.from({ length: height }, (_, y) => (hasInk(y) ? "#" : " "));
    return (rows.join("").trim().match(/#+| +/g) ?? []).map((stripe) => stripe.length);
  }, [...(await locator.screenshot())]);
}

/**
 * Shows a copy of one part of a formula, large and alone.
 * @param {Locator} part
 */
async function enlarged(part) {
  await part.first().evaluate((element, size) => {
    document.querySelector("#large")?.remove();
    const style = "position: fixed; top: 0; left: 0; z-index: 9; padding: 100px; background: white";
    const math = `<math style="font: ${size}px 'Book Math'">${element.outerHTML}</math>`;
    document.body.insertAdjacentHTML("beforeend", `<div id="large" style="${style}">${math}</div>`);
    return document.fonts.load("1em 'Book Math'").then(() => {});
  }, EM);
  return part.page().locator("#large");
}

for (const [chapter, accented] of [["kernel-pca", "K˜"], ["kernel-pca", "r¯"], ["probabilistic", "y¯"]]) {
  onPage(`the accent of ${accented} stands clear of its letter`, `docs/learn/${chapter}.html`, DESK, async (page) => {
    const found = await stripes(await enlarged(page.locator("mover", { hasText: accented })));
    assert(found.length === 3 && found[1] > 0.03 * EM && found[1] < 0.25 * EM, `accent, gap and letter: ${found}`);
  });
}

onPage("a prime has the size that TeX gives it, a third of the font's", "docs/learn/implicit-ql.html", DESK, async (page) => {
  const large = await enlarged(page.locator("msup", { hasText: /^.′$/ }));
  await large.locator("mi").evaluate((letter) => (letter.style.visibility = "hidden"));
  const [height] = await stripes(large);
  assert(height > 0.3 * EM && height < 0.42 * EM, `${height}`);
});

onPage("a formula can be read while the font is on its way", "docs/book.html", DESK, async (page) => {
  const asked = new Promise((resolve) => page.route("**/math.otf", resolve));
  await page.goto(`${setting("BOOK")}docs/learn/qr.html`, { waitUntil: "domcontentloaded" });
  // A font of the reader's own system would be taken first.
  await page.addStyleTag({ content: "math { font-family: 'Book Math', math !important }" });
  await asked;
  // A screenshot waits for the fonts, so ask the browser what it does meanwhile.
  const faces = await page.evaluate(() => [...document.fonts].map(({ status, display }) => ({ status, display })));
  assert.deepEqual(faces, [{ status: "loading", display: "swap" }]);
});

onPage("the lines of an aligned formula stand under each other, beside their left side", "docs/learn/implicit-ql.html", DESK, async (page) => {
  const cells = await page.locator(".aligned").first().locator(".statements").evaluateAll((all) =>
    all.map((cell) => cell.getBoundingClientRect().toJSON()),
  );
  const [left, first, , second] = cells;
  assert(Math.abs(left.right - first.left) < 1 && first.left === second.left, JSON.stringify(cells));
  assert(left.top < first.bottom && first.bottom < second.top, JSON.stringify(cells));
});

// The points of the live figures, by mouse, keyboard and touch.

import assert from "node:assert/strict";

import { onFigure } from "./on-figure.js";
import { DESK, PHONE, needsChromium } from "./session.js";

/**
 * @typedef {import("playwright-core").Page} Page
 * @typedef {import("playwright-core").Locator} Locator
 * @typedef {{x: number, y: number}} Place
 */

/** @param {Locator} locator */
async function centre(locator) {
  const box = (await locator.boundingBox()) ?? assert.fail("it is not shown");
  return { x: box.x + box.width / 2, y: box.y + box.height / 2 };
}

/**
 * @param {Locator} locator
 * @param {Place} place
 */
async function assertAt(locator, place) {
  const { x, y } = await centre(locator);
  assert(Math.hypot(x - place.x, y - place.y) < 1.5, `${x}, ${y} is not ${place.x}, ${place.y}`);
}

/**
 * @param {Page} page
 * @param {Place} from
 * @param {Place} to
 */
async function dragMouse(page, from, to) {
  await page.mouse.move(from.x, from.y);
  await page.mouse.down();
  await page.mouse.move(to.x, to.y, { steps: 2 });
  await page.mouse.up();
}

/**
 * @param {Page} page
 * @param {Place} from
 * @param {Place} to
 */
async function swipe(page, from, to) {
  needsChromium("real touches");
  const device = await page.context().newCDPSession(page);
  await device.send("Input.dispatchTouchEvent", { type: "touchStart", touchPoints: [from] });
  await device.send("Input.dispatchTouchEvent", { type: "touchMove", touchPoints: [to] });
  await device.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] });
}

onFigure("a point follows the mouse and the keys, and the best line follows", ["variance", "turning-line"], DESK, async (figure, look, page) => {
  await figure.getByRole("slider").fill("0");
  assert.match((await look()).caption, /variance 7\.14 and the error 4\.00/);

  const ring = figure.getByRole("button", { name: "Point 1." });
  await ring.scrollIntoViewIfNeeded();
  const [from, before] = [await centre(ring), await look()];
  await dragMouse(page, from, { x: from.x + 30, y: from.y - 120 });
  const dragged = await look();
  await assertAt(ring, { x: from.x + 30, y: from.y - 120 });
  await assertAt(figure.locator('circle[r="5"]').first(), await centre(ring));
  assert(dragged.numbers[4] > 2 * before.numbers[4], "the cloud has grown rounder");

  await ring.press("ArrowDown");
  assert((await look()).values[2] < dragged.values[2]);
});

onFigure("a finger drags a point away, and only PCA tilts", ["robust", "one-outlier"], PHONE, async (figure, look, page) => {
  const ring = figure.getByRole("button");
  const panel = figure.locator(".panel").first();
  await panel.evaluate((element) => element.scrollIntoView());
  const [from, box] = [await centre(ring), (await panel.boundingBox()) ?? assert.fail("it is not shown")];
  const to = { x: box.x + 0.55 * box.width, y: box.y + 0.84 * box.height };
  await swipe(page, from, to);
  const [plain, robust] = (await look()).numbers;
  await assertAt(ring, to);
  assert(plain > 25 && robust < 0.01, `${plain} and ${robust}`);
});

onFigure("a finger takes the nearest point, though another's ring lies on top", ["variance", "turning-line"], PHONE, async (figure, look, page) => {
  const [under, over] = ["Point 4.", "Point 5."].map((name) => figure.getByRole("button", { name }));
  await under.scrollIntoViewIfNeeded();
  const place = await centre(under);
  const beside = { x: place.x + 14, y: place.y };
  await swipe(page, await centre(over), beside);
  await look();
  await swipe(page, { x: place.x + 4, y: place.y }, { x: place.x + 4, y: place.y - 60 });
  await look();
  await assertAt(under, { x: place.x, y: place.y - 60 });
  await assertAt(over, beside);
  assert(await under.evaluate((ring) => ring === document.activeElement));
});

onFigure("the ellipse follows its columns, and is flat when they are parallel", ["svd", "ellipse"], DESK, async (figure, look, page) => {
  assert.match((await look()).caption, /\(2, 0\) and \(3, 2\) give σ₁ = 4\.00 and σ₂ = 1\.00/);
  const [first, second] = ["Column 1.", "Column 2."].map((name) => figure.getByRole("button", { name }));
  await first.scrollIntoViewIfNeeded();
  const from = await centre(second);
  await dragMouse(page, from, { x: from.x, y: (await centre(first)).y });
  assert.match((await look()).caption, /\(2, 0\) and \(3, 0\) give σ₁ = 3\.61 .* rank 1/);
  await assertAt(figure.locator('circle[r="5"]').last(), await centre(second));

  await first.press("ArrowUp");
  const { values, numbers } = await look();
  assert.deepEqual(values, [2, 0.1, 3, 0]);
  assert(Math.abs(numbers[0] * numbers[1] - 0.3) < 1e-12, "the product is |det A|");
});

onFigure("on a phone, a caption that grows does not move the ellipse under a finger", ["svd", "ellipse"], PHONE, async (figure) => {
  const depth = () => figure.locator(".handle").first().evaluate((ring) => ring.getBoundingClientRect().top + scrollY);
  const before = await depth();
  await figure.locator("figcaption").evaluate((caption) => caption.append(caption.innerHTML));
  assert.equal(await depth(), before);
});

// The live photograph, ours and the reader's.

import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";

import { DESK, PHONE, note, onPage, seen, settle } from "./session.js";

/** @typedef {import("playwright-core").Page} Page */

const CHAPTER = "docs/learn/variance.html";

/** @param {Page} page */
async function photograph(page) {
  const figure = page.locator('[data-live="photograph"]');
  await figure.scrollIntoViewIfNeeded();
  return figure;
}

/**
 * Writes a picture whose patches differ, and returns its path.
 * @param {Page} page
 * @param {string} name
 * @param {[number, number]} size
 */
async function paint(page, name, size) {
  const url = await page.evaluate(([width, height]) => {
    const canvas = Object.assign(document.createElement("canvas"), { width, height });
    const bytes = Uint8ClampedArray.from({ length: 4 * width * height }, (_, i) => (i % 4 === 3 ? 255 : (i * i) % 251));
    canvas.getContext("2d")?.putImageData(new ImageData(bytes, width), 0, 0);
    return canvas.toDataURL();
  }, size);
  writeFileSync(note(name), url.split(",")[1], "base64");
  return note(name);
}

onPage("k moves on our photograph and on the reader's", CHAPTER, DESK, async (page) => {
  const figure = await photograph(page);
  const caption = figure.locator("figcaption");

  /** @param {number} length */
  async function look(length) {
    await figure.getByRole("slider").fill(`${length}`);
    await settle(page);
    const [original, rebuilt] = ["original", "rebuilt"].map((name) => `${name}-${seen.photographs.length}`);
    const canvases = await figure.locator("canvas").evaluateAll((all) =>
      /** @type {HTMLCanvasElement[]} */ (all).map((canvas) => {
        const { width, height } = canvas;
        const bytes = canvas.getContext("2d")?.getImageData(0, 0, width, height).data ?? [];
        return { width, height, pixels: btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join("")) };
      }),
    );
    [original, rebuilt].forEach((name, index) => writeFileSync(note(name), canvases[index].pixels, "base64"));
    const [{ width, height }, text] = [canvases[0], await caption.innerText()];
    seen.photographs.push({ width, height, length, caption: text, original, rebuilt });
    return text;
  }
  assert.match(await look(15), /length 15 for each of 234 patches/);
  await figure.screenshot({ path: note("photograph-desk.png") });

  const chooser = figure.getByLabel("Your photograph");
  await chooser.setInputFiles({ name: "notes.png", mimeType: "image/png", buffer: Buffer.from("words") });
  await caption.getByText("cannot read it as a picture").waitFor();
  await chooser.setInputFiles(await paint(page, "mine.png", [200, 100]));
  await figure.locator(".credit").waitFor({ state: "hidden" });
  assert.doesNotMatch(await look(3), /234 patches/);
});

onPage("the last photograph that is chosen stays, though an earlier one is slower", CHAPTER, DESK, async (page) => {
  const figure = await photograph(page);
  const [chooser, caption] = [figure.getByLabel("Your photograph"), figure.locator("figcaption")];
  // The first picture is decoded only when this is called.
  const finishFirst = await page.evaluateHandle(() => {
    const [decode, gate] = [createImageBitmap.bind(window), Promise.withResolvers()];
    /** @type {Promise<ImageBitmap> | undefined} */
    let first;
    const slow = (/** @type {File} */ file) => (file.name === "slow.png" ? (first = gate.promise.then(() => decode(file))) : decode(file));
    Object.assign(window, { createImageBitmap: slow });
    return () => (gate.resolve(null), first);
  });
  await chooser.setInputFiles(await paint(page, "slow.png", [96, 96]));
  assert.equal(await caption.innerText(), "Reading slow.png…");
  await chooser.setInputFiles(await paint(page, "quick.png", [64, 64]));
  await caption.getByText("4 patches").waitFor();
  await finishFirst.evaluate((finish) => finish());
  await settle(page);
  assert.match(await caption.innerText(), /4 patches/);

  await chooser.setInputFiles(await paint(page, "quick.png", [96, 64]));
  await caption.getByText("6 patches").waitFor();
});

for (const device of [DESK, PHONE]) {
  onPage(`a tall photograph fits a screen ${device.viewport?.width} pixels wide`, CHAPTER, device, async (page) => {
    const figure = await photograph(page);
    await figure.getByLabel("Your photograph").setInputFiles(await paint(page, "tall.png", [40, 576]));
    await figure.locator(".credit").waitFor({ state: "hidden" });
    const height = await figure.locator(".panels").evaluate((panels) => panels.clientHeight / innerHeight);
    assert(height < 0.85, `both pictures take ${height} of the screen`);
  });
}

onPage("a photograph that cannot be loaded leaves the still one, and says so", "index.html", DESK, async (page) => {
  await page.route("**/picos-de-europa.png", (route) => route.fulfill({ body: "no picture" }));
  await page.goto(new URL(CHAPTER, page.url()).href);
  const figure = await photograph(page);
  await figure.getByText("This figure cannot move").waitFor();
  assert(await figure.locator("img").isVisible());
});

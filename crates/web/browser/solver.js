// The live figure of the QL iteration: its steps, its examples, and entries as they are typed.

import assert from "node:assert/strict";

import { onFigure } from "./on-figure.js";
import { DESK, PHONE } from "./session.js";

/** @type {[string, string]} */
const WHERE = ["implicit-ql", "eigen-steps"];

onFigure("the solver steps both ways, on an edited matrix and under either shift", WHERE, DESK, async (figure, look) => {
  const press = async (/** @type {string} */ name) => {
    await figure.getByRole("button", { name }).press("Enter");
    return (await look()).caption;
  };
  assert.match(await press("Next"), /^Step 1 of .* mirror gathers row 5/);
  await figure.getByRole("slider").fill("4");
  assert.match((await look()).caption, /rows 4 and 5 leaves a bulge/);
  assert.match(await press("Next"), /rows 3 and 4 leaves a bulge/);
  assert.match(await press("Back"), /rows 4 and 5 leaves a bulge/);

  const steps = async () => Number((await look()).caption.match(/of (\d+)/)?.[1]);
  const shifted = await steps();
  await figure.getByRole("combobox", { name: "Shift" }).selectOption("none");
  assert((await steps()) > 5 * shifted);

  await figure.getByText("Type a symmetric matrix").click();
  await figure.getByLabel("Row 1, column 5").fill("-6.5");
  assert.equal((await look()).numbers[20], 6.5);
  assert.equal(await figure.getByLabel("Row 5, column 1").inputValue(), "-6.5");
  await figure.getByRole("slider").fill("9");
  await look();
});

onFigure("the chapter's example can be chosen or typed, and has the chapter's digits", WHERE, PHONE, async (figure, look) => {
  const [example, size] = ["Matrix", "Size"].map((name) => figure.getByRole("combobox", { name }));
  const shown = (/** @type {typeof example} */ select) => select.locator("option:checked").textContent();
  const cells = () => figure.locator(".panel").first().locator("text").allTextContents();
  await figure.getByText("Type a symmetric matrix").click();
  await size.selectOption("3 × 3");
  await look();
  assert.equal(await shown(example), "your own");
  for (const [place, entry] of ["5", "2", "0", "2", "2", "3", "0", "3", "10"].entries()) {
    await figure.getByRole("textbox").nth(place).fill(entry);
  }
  await look();
  assert.equal(await shown(example), "the chapter's example");
  await figure.getByRole("slider").fill("2");
  assert.match((await look()).caption, /5\.689655172, and e₁ is 0\.124\./);
  assert.deepEqual(await cells(), ["Sweep 1, shift 6", "5.690", "0.124", "0.124", "1.310", "3.231", "3.231", "10"]);

  await example.selectOption("a stall without a shift");
  assert.deepEqual((await look()).numbers, [0, 1, 1, 0]);
  assert.equal(await shown(size), "2 × 2");
  assert.equal(await figure.getByLabel("Row 1, column 2").inputValue(), "1");
  await size.selectOption("6 × 6");
  assert.equal((await look()).numbers.length, 36);
  const [map, slider] = await Promise.all([figure.locator(".panel").first(), figure.getByRole("slider")].map((part) => part.boundingBox()));
  assert(map && slider && slider.y + slider.height - map.y < 600, "the matrix and its slider share a screen");
});

onFigure("an entry is taken as it is typed, or a message says why not", WHERE, DESK, async (figure, look) => {
  const [cell, mirror] = ["Row 1, column 2", "Row 2, column 1"].map((name) => figure.getByLabel(name));
  const faults = figure.locator(".faults");
  await figure.getByText("Type a symmetric matrix").click();
  for (const [text, value] of Object.entries({ 5000: 5000, "1e-8": 1e-8, "1/2": 0.5 })) {
    await cell.fill(text);
    assert.equal((await look()).numbers[1], value);
    assert.deepEqual([await mirror.inputValue(), await faults.textContent()], [text, ""]);
  }
  await cell.evaluate((input) => input.scrollIntoView({ block: "end" }));
  for (const [text, why] of Object.entries({ "": "is empty", "1,5": "has a comma", "1e999": "out of range", x: "not a number" })) {
    await cell.fill(text);
    assert.equal((await look()).numbers[1], 0.5);
    assert.match(await faults.innerText(), new RegExp(`^Row 1, column 2: .*${why}.* still uses 0\\.5\\.$`));
  }
  const isSeen = await faults.evaluate((message) => {
    const { left, bottom } = message.getBoundingClientRect();
    return document.elementFromPoint(left + 2, bottom - 2) === message;
  });
  assert(isSeen, "the message is off the screen, or covered");

  // The message outlasts other moves, until the entry is mended or replaced.
  await figure.getByLabel("Row 3, column 3").fill("1/0");
  await figure.getByRole("button", { name: "Next" }).click();
  await look();
  assert.match(await faults.innerText(), /“x” is not a number.*\n.*divides by zero/);
  assert.equal(await figure.locator('[aria-invalid="true"]').count(), 3);
  await mirror.fill("4");
  await look();
  assert.match(await faults.innerText(), /^Row 3, column 3[^\n]*$/);
  await figure.getByRole("combobox", { name: "Matrix" }).selectOption("a full matrix");
  await look();
  assert.deepEqual([await cell.inputValue(), await faults.textContent()], ["3", ""]);
});

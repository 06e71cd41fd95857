// The live figures that have only sliders.

import assert from "node:assert/strict";

import { onFigure } from "./on-figure.js";
import { DESK, PHONE } from "./session.js";

onFigure("power iteration's count grows over the whole slider, and faster than Lanczos's", ["lanczos", "power-lanczos"], PHONE, async (figure, look) => {
  let before = [0, 0];
  for (const gap of ["0", "-1", "-1.5", "-2", "-2.5", "-3"]) {
    await figure.getByRole("slider").fill(gap);
    const { caption } = await look();
    const found = caption.match(/Lanczos needs (\d+) products, and power iteration (\d+)\./) ?? assert.fail(caption);
    const counts = found.slice(1).map(Number);
    assert(counts[0] >= before[0] && counts[1] > 2 * before[1], caption);
    before = counts;
  }
  assert(before[1] > 30 * before[0], `${before}`);
});

onFigure("less noise shrinks the posterior", ["probabilistic", "ppca-noise"], DESK, async (figure, look) => {
  const before = await look();
  await figure.getByRole("slider").fill("0.3");
  assert((await look()).numbers[1] < before.numbers[1] / 4);
});

onFigure("the penalty takes loadings to zero", ["sparse", "sparse-penalty"], DESK, async (figure, look) => {
  assert.match((await look()).caption, /^8 of the 8 .* 100\.0%/);
  await figure.getByRole("slider").press("End");
  assert.match((await look()).caption, /^3 of the 8/);
});

onFigure("descent plays to PCA's line, or diverges", ["autoencoders", "descent"], DESK, async (figure, look) => {
  await figure.getByRole("slider", { name: "Steps" }).fill("95");
  await figure.getByRole("button", { name: "Play" }).click();
  await figure.page().locator('[data-values^="[100,"]').waitFor();
  assert.match((await look()).caption, /lies 0\.0° .* 0\.5000, and PCA's is 0\.5000/);
  await figure.getByRole("button", { name: "Play" }).waitFor();
  await figure.getByRole("slider", { name: "Step size" }).press("End");
  assert.match((await look()).caption, /has diverged/);
});

onFigure("a descent that diverges stops playing there, and Back goes back at once", ["autoencoders", "descent"], DESK, async (figure, look) => {
  const steps = figure.getByRole("slider", { name: "Steps" });
  const press = (/** @type {string} */ name) => figure.getByRole("button", { name }).click();
  await figure.getByRole("slider", { name: "Step size" }).press("End");
  await look();
  await press("Play");
  await figure.getByText("has diverged").waitFor();
  const [last] = (await look()).numbers;
  assert(await figure.getByRole("button", { name: "Play" }).isVisible());
  assert(await figure.getByRole("button", { name: "Next" }).isDisabled());
  assert.equal(await steps.inputValue(), `${last}`);
  await press("Back");
  assert.equal((await look()).numbers[0], last - 1);

  // The same, if the step size is raised after the last step.
  await figure.getByRole("slider", { name: "Step size" }).fill("0.1");
  await look();
  await steps.fill("100");
  await figure.getByRole("slider", { name: "Step size" }).press("End");
  await look();
  await press("Back");
  assert.equal((await look()).numbers[0], last - 1);
});

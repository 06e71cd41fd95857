// The table's page where things go wrong: on a small screen, and on a bad connection.

import assert from "node:assert/strict";

import { DESK, PHONE, needsChromium, note, onPage } from "./session.js";
import { FOUR, choose, problem, report, thirtyRows } from "./table-steps.js";

/** @typedef {import("playwright-core").Page} Page */

/**
 * @param {Page} page
 * @param {string} selector
 */
async function assertOnScreen(page, selector) {
  const { y, height } = (await page.locator(selector).first().boundingBox()) ?? assert.fail(`no ${selector}`);
  assert(y >= -1 && y + height <= (page.viewportSize()?.height ?? 0) + 1, `${selector} lies at ${y} to ${y + height}`);
}

onPage("on a phone, an error with its buttons comes into view, and so does a report", "table.html", PHONE, async (page) => {
  await page.getByText("More options").click();
  await page.locator("#file").scrollIntoViewIfNeeded();
  await choose(page, "gap.csv", thirtyRows(""));
  await problem(page);
  await assertOnScreen(page, "#status");
  await assertOnScreen(page, "#remedies");
  await page.screenshot({ path: note("table-error-phone.png") });

  await page.getByRole("button", { name: "leave their rows out" }).click();
  await report(page);
  await assertOnScreen(page, "#downloads");

  // A reader who changes an option stays with it, unless it is wrong.
  needsChromium("a change when a filled field is left");
  const field = page.getByLabel("Components", { exact: true });
  await field.fill("2");
  const place = await field.boundingBox();
  await field.blur();
  await report(page);
  assert.deepEqual(await field.boundingBox(), place);
  await field.fill("none");
  await field.blur();
  assert.match(await problem(page), /“Components” must be/);
  await assertOnScreen(page, "#status");
});

onPage("on a phone, Stop is in view from anywhere in the form", "table.html", PHONE, async (page) => {
  await page.getByText("More options").click();
  await choose(page, "four.csv", FOUR);
  await report(page);
  // A request that never reaches the worker runs for as long as the test needs.
  await page.evaluate(() => (Worker.prototype.postMessage = () => {}));
  await page.getByLabel("Scale the columns").check();
  for (const selector of ["#file", '[name="scale"]', '[name="delimiter"]', "#analyse"]) {
    await page.locator(selector).scrollIntoViewIfNeeded();
    await assertOnScreen(page, "#stop");
    await assertOnScreen(page, "#status");
  }
  await page.locator("#file").scrollIntoViewIfNeeded();
  await page.screenshot({ path: note("table-stop-phone.png") });
  await page.getByRole("button", { name: "Stop" }).click();
  assert.equal(await page.locator("#status").innerText(), "Stopped.");
  await assertOnScreen(page, "#status");
});

for (const [file, contentType] of [["analysis_bg.wasm", "application/wasm"], ["analysis.js", "text/javascript"]]) {
  onPage(`a broken ${file} is reported, and can be tried again`, "index.html", DESK, async (page, faults) => {
    await page.context().route(`**/${file}`, (route) => route.fulfill({ contentType, body: "cut sho" }), { times: 1 });
    await page.goto(new URL("table.html", page.url()).href);
    assert.match(await problem(page), /could not be loaded/);
    faults.length = 0;
    await page.getByRole("button", { name: "Try again" }).click();
    await page.locator("#file").waitFor();
    await choose(page, "four.csv", FOUR);
    await report(page);
  });
}

onPage("a connection that fails later is reported too", "table.html", DESK, async (page, faults) => {
  await page.locator("#file").waitFor();
  await page.context().route(/penguins\.csv|\.wasm/, (route) => route.fulfill({ status: 404 }), { times: 2 });
  await page.getByRole("button", { name: "Try the penguins" }).click();
  assert.match(await problem(page), /penguins could not be loaded, since the server answered 404/);

  // An analysis that is stopped takes its worker along, and the next must load the module again.
  await page.locator("#pasted").fill(FOUR);
  await page.evaluate(() => ["analyse", "stop", "analyse"].forEach((id) => document.getElementById(id)?.click()));
  assert.match(await problem(page), /program could not be loaded/);
  faults.length = 0;
  await page.getByRole("button", { name: "Try again" }).click();
  assert.match(await (await report(page)).innerText(), /80\.0%/);
});

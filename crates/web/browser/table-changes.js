// The table's page as one table follows another: nothing of the last may pass for the next.

import assert from "node:assert/strict";
import { mkdirSync, utimesSync, writeFileSync } from "node:fs";

import { DESK, needsChromium, note, onPage, settle } from "./session.js";
import { FOUR, PENGUINS, choose, problem, report, thirtyRows } from "./table-steps.js";

/** @typedef {import("playwright-core").Page} Page */

/** @param {Page} page */
const reportText = async (page) => (await report(page)).innerText();

/** @param {Page} page */
async function assertNoResult(page) {
  assert(!(await page.locator("#report").isVisible()));
  assert.equal(await page.locator("#downloads a, #remedies button, #status.problem").count(), 0);
}

/**
 * @param {Page} page
 * @param {string} name
 */
const press = (page, name) => page.getByRole("button", { name, exact: true }).click();

onPage("a result goes when its pasted cells are edited or emptied", "table.html", DESK, async (page) => {
  const box = page.locator("#pasted");
  await box.fill(FOUR);
  await press(page, "Analyse");
  assert.match(await reportText(page), /4 rows/);
  await box.press("Control+End");
  await box.pressSequentially("3,");
  await assertNoResult(page);
  await press(page, "Analyse");
  await page.getByRole("button", { name: "leave their rows out" }).click();
  await report(page);

  // An edit is still the same table, and keeps its options.
  await box.press("Control+End");
  await box.pressSequentially("\n0,1");
  await press(page, "Analyse");
  assert.match(await reportText(page), /5 rows/);
  await box.fill("");
  await assertNoResult(page);
  assert.equal(await page.locator("#status").innerText(), "");
});

onPage("a report is marked as outdated while an option is being typed", "table.html", DESK, async (page) => {
  await choose(page, "four.csv", FOUR);
  await report(page);
  const [field, mark] = [page.getByLabel("Components", { exact: true }), page.getByText("An option has changed")];
  await field.pressSequentially("1");
  assert(await mark.isVisible());
  await field.press("Backspace");
  assert(!(await mark.isVisible()));
});

onPage("a file that was edited is read anew when it is chosen again", "table.html", DESK, async (page) => {
  await choose(page, "edited.csv", FOUR);
  assert.match(await reportText(page), /4 rows/);
  await choose(page, "edited.csv", `${FOUR}0,1\n`);
  assert.match(await reportText(page), /5 rows/);

  writeFileSync(note("edited.csv"), `${FOUR}0,1\n2,5\n`);
  utimesSync(note("edited.csv"), 1, 1);
  await press(page, "Analyse");
  // Chromium refuses a file that has changed, and Firefox reads it as it now is.
  if (process.env.FIREFOX) assert.match(await reportText(page), /6 rows/);
  else assert.match(await problem(page), /edited\.csv .* Choose it again/);
  await page.locator("#file").setInputFiles(note("edited.csv"));
  assert.match(await reportText(page), /6 rows/);

  await page.getByText("More options").click();
  for (const column of ["kind", "variety"]) {
    writeFileSync(note("labels.csv"), `who,${column}\np,x\nq,x\nr,y\ns,y\n`);
    if (column === "kind") await choose(page, "named.csv", "who,a,b\np,4,2\nq,-4,-2\nr,1,-2\ns,-1,2\n");
    await page.getByLabel("File of more labels").setInputFiles(note("labels.csv"));
    await (await report(page)).getByText(`Labels: who, ${column}.`).waitFor();
  }
});

onPage("a new table gets none of the last one's reading, unless the reader asks", "table.html", DESK, async (page) => {
  await page.getByText("More options").click();
  await page.getByLabel("More spellings of a gap").fill("-999");
  await page.getByLabel("Missing cells").selectOption("drop");
  await page.getByLabel("Scale the columns").check();
  await page.getByText("More options").click();
  await choose(page, "first.csv", thirtyRows("-999"));
  assert.match(await reportText(page), /29 rows/);
  assert.match(await page.locator("#in-use").innerText(), /rows out”, “Scale the columns” and “More spellings of a gap: -999”/);

  await choose(page, "second.csv", thirtyRows("-999"));
  assert.match(await problem(page), /-999 lies far/);
  assert.equal(await page.locator("#in-use").innerText(), "Options in use: “Scale the columns”.");
  assert.match(await page.locator("#cleared").innerText(), /not applied .* “More spellings of a gap: -999”/);
  await page.screenshot({ path: note("table-cleared.png"), fullPage: true });
  await press(page, "Apply them");
  assert.match(await reportText(page), /29 rows/);

  await page.locator("#pasted").fill(thirtyRows(""));
  await press(page, "Analyse");
  assert.match(await problem(page), /the value is missing/);
});

onPage("one button resets every option, and keeps the table", "table.html", DESK, async (page) => {
  const sent = () => page.locator("main form").evaluate((/** @type {HTMLFormElement} */ form) =>
    [...new FormData(form)].map(([name, value]) => [name, value instanceof File ? value.name : value]),
  );
  await page.getByText("More options").click();
  const defaults = await sent();
  await page.getByLabel("Lines to skip at the start").fill("1");
  await page.getByLabel("Weigh the rows by").fill("a");
  await page.getByLabel("Read the file as it is").check();
  await page.getByLabel("File of more labels").setInputFiles(PENGUINS);
  await page.getByRole("combobox", { name: "Method", exact: true }).selectOption("kernel");
  await choose(page, "four.csv", FOUR);
  await problem(page);
  await press(page, "Reset the options");
  assert.match(await reportText(page), /80\.0%/);
  assert.deepEqual(await sent(), defaults);
});

onPage("a file that is dropped on the report is read, but not two or a folder", "table.html", DESK, async (page) => {
  needsChromium("a real drag of files");
  const device = await page.context().newCDPSession(page);
  /** @param {string[]} files */
  async function drop(...files) {
    const data = { items: [], files, dragOperationsMask: 1 };
    for (const type of /** @type {const} */ (["dragEnter", "dragOver", "drop"])) {
      await device.send("Input.dispatchDragEvent", { type, x: 700, y: 800, data });
    }
  }
  await press(page, "Try the penguins");
  await report(page);
  await settle(page);
  assert.equal(await page.evaluate(() => document.elementFromPoint(700, 800)?.id), "report");
  writeFileSync(note("dropped.csv"), FOUR);
  await drop(note("dropped.csv"));
  await page.getByText("The report on dropped.csv").waitFor();
  assert.match(await reportText(page), /80\.0%/);

  await drop(note("dropped.csv"), PENGUINS);
  assert.match(await problem(page), /one file at a time/);
  mkdirSync(note("folder"), { recursive: true });
  await drop(note("folder"));
  await page.getByText("folder is a folder").waitFor();
});

onPage("penguins that arrive late do not replace a table that was chosen since", "table.html", DESK, async (page) => {
  /** @type {Promise<import("playwright-core").Route>} */
  const held = new Promise((hold) => page.route("**/penguins.csv", hold));
  await page.locator("#file").waitFor();
  await press(page, "Try the penguins");
  await choose(page, "four.csv", FOUR);
  await report(page);
  const arrival = page.waitForEvent("requestfinished");
  await (await held).continue();
  await arrival;
  await settle(page);
  await press(page, "Analyse");
  assert.match(await reportText(page), /80\.0%/);
});

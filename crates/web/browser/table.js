// The page for a reader's own table, against the program.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync, truncateSync, writeFileSync } from "node:fs";

import { DESK, PHONE, note, onPage, overflow, save, setting } from "./session.js";
import { PENGUINS, choose, problem, report, thirtyRows } from "./table-steps.js";

/** @typedef {import("playwright-core").Page} Page */

const NUMBER = /-?\d+\.\d+(?:e[+-]?\d+)?/g;

/**
 * @param {Page} page
 * @param {string} name
 */
async function download(page, name) {
  await save(page.getByRole("link", { name }), note(name));
  return note(name);
}

/**
 * Fails unless the page's scores are those that the program writes for these arguments.
 * @param {Page} page
 * @param {string[]} words
 */
async function assertSameScores(page, words) {
  execFileSync(setting("HOTELLING"), [...words, "--scores", note("native.csv")], { stdio: "pipe" });
  assertSameTable(await download(page, "scores.csv"), note("native.csv"));
}

/** @param {string[]} paths */
function assertSameTable(...paths) {
  // A table with tabs may have decimal commas, and its scores then have them too.
  const withPoints = (/** @type {string} */ text) => (text.includes("\t") || text.includes(";") ? text.replaceAll(",", ".") : text);
  const texts = paths.map((path) => withPoints(readFileSync(path, "utf8")));
  const [found, expected] = texts.map((text) => (text.match(NUMBER) ?? []).map(Number));
  assert.equal(texts[0].replace(NUMBER, "#"), texts[1].replace(NUMBER, "#"));
  assert(expected.length > 0);
  found.forEach((number, index) => {
    assert(Math.abs(number - expected[index]) < 1e-6, `${number} is not ${expected[index]}`);
  });
}

onPage("the penguins give the program's scores, and a model that the program opens", "table.html", DESK, async (page) => {
  await page.getByRole("button", { name: "Try the penguins" }).click();
  assert.match(await (await report(page)).innerText(), /68\.8%/);
  const reading = ["--ignore", "year", "--missing", "drop"];
  await assertSameScores(page, ["pca", PENGUINS, "--scale", "--group", "species", ...reading]);

  const model = await download(page, "model.json");
  execFileSync(setting("HOTELLING"), ["transform", model, PENGUINS, ...reading, "-o", note("again.csv")], { stdio: "pipe" });
  assertSameTable(note("again.csv"), note("native.csv"));
  await page.screenshot({ path: note("table-desk.png"), fullPage: true });
});

onPage("a message offers controls in the place of flags", "table.html", PHONE, async (page) => {
  await page.locator("#file").setInputFiles(PENGUINS);
  const message = await problem(page);
  assert.match(message, /line 5/);
  assert.doesNotMatch(message, /--/);
  await page.screenshot({ path: note("table-message.png"), fullPage: true });

  await page.locator("#remedies").getByRole("button", { name: "probabilistic" }).click();
  assert.doesNotMatch(await (await report(page)).innerText(), /--[a-z]/);
  assert.equal(await page.getByRole("combobox", { name: "Method", exact: true }).inputValue(), "ppca");
  await page.locator("#remedies").getByRole("button", { name: "Scale" }).click();
  await report(page);
  await assertSameScores(page, ["ppca", PENGUINS, "--scale"]);
  assert.equal(await overflow(page), 0);
  await page.screenshot({ path: note("table-phone.png"), fullPage: true });
});

onPage("one button takes the first reading of every doubt", "table.html", DESK, async (page) => {
  await choose(page, "doubts.csv", thirtyRows("-999"));
  assert.match(await problem(page), /-999/);
  await page.screenshot({ path: note("table-doubts.png"), fullPage: true });

  await page.getByRole("button", { name: "Take the first reading of each" }).click();
  assert.match(await (await report(page)).innerText(), /29 rows/);
  assert.equal(await page.getByLabel("More spellings of a gap").inputValue(), "-999");
  await assertSameScores(page, ["pca", note("doubts.csv"), "--na=-999", "--missing", "drop"]);
});

onPage("a rule that finds no component gives a report, and a button replaces the rule", "table.html", DESK, async (page) => {
  // The columns are orthogonal and vary nearly alike.
  writeFileSync(note("noise.csv"), "a,b,c\n1.1,1,1\n1.1,-1,-1\n-1.1,1,-1\n-1.1,-1,1\n2,2,2\n2,-2,-2\n-2,2,-2\n-2,-2,2\n");
  await page.getByText("More options").click();
  const rule = page.getByRole("combobox", { name: "Rule for the components" });
  await rule.selectOption("parallel");
  await page.locator("#file").setInputFiles(note("noise.csv"));
  assert.match(await (await report(page)).innerText(), /No component passes/);
  assert.deepEqual(await page.locator("#downloads a").allInnerTexts(), ["Download report.html"]);
  await page.screenshot({ path: note("table-noise.png"), fullPage: true });

  await page.getByRole("button", { name: "Use “Components: 1”" }).click();
  assert.equal(await rule.inputValue(), "");
  await assertSameScores(page, ["pca", note("noise.csv"), "-k", "1"]);
});

onPage("pasted cells are read, and their markup stays text", "table.html", DESK, async (page) => {
  const name = "<img src=x onerror=alert(1)>";
  const text = `who\t${name}\tb\n<b>p</b>\t1,5\t2\nq\t2,5\t3,5\nr\t4,25\t1\ns\t0\t7\n`;
  await page.locator("#pasted").fill(text);
  await page.getByRole("button", { name: "Analyse" }).press("Enter");
  const body = await report(page);
  assert((await body.innerText()).includes(name));
  assert.equal(await body.locator("img, b").count(), 0);
  writeFileSync(note("pasted.txt"), text);
  await assertSameScores(page, ["pca", note("pasted.txt")]);

  await page.getByLabel("Columns to leave out").fill("<i>none</i>");
  await page.keyboard.press("Enter");
  assert.match(await problem(page), /<i>none<\/i>/);
});

onPage("a dropped file is read, and one past the limit is refused", "table.html", DESK, async (page) => {
  await page.locator("form").waitFor();
  const dataTransfer = await page.evaluateHandle(() => {
    const transfer = new DataTransfer();
    transfer.items.add(new File(["a,b\n4,2\n-4,-2\n1,-2\n-1,2\n"], "four.csv"));
    return transfer;
  });
  await page.dispatchEvent(".drop", "drop", { dataTransfer });
  assert.match(await (await report(page)).innerText(), /80\.0%/);

  const limit = Number((await page.locator("#limit").innerText()).match(/\d+/)?.[0]);
  writeFileSync(note("huge.csv"), "a,b\n");
  truncateSync(note("huge.csv"), 1e6 * limit + 1);
  await page.locator("#file").setInputFiles(note("huge.csv"));
  assert.match(await problem(page), new RegExp(`huge.csv.* ${limit} MB`));
  assert(!(await page.locator("#report").isVisible()));
  truncateSync(note("huge.csv"));
});

onPage("a large table is analysed off the page's thread, and can be stopped", "table.html", DESK, async (page) => {
  const row = (/** @type {number} */ i) =>
    Array.from({ length: 50 }, (_, j) => (Math.sin(i * i + j * j * i) + Math.cos(i) * (j % 7)).toFixed(6));
  const lines = [row(0).map((_, j) => `x${j}`), ...Array.from({ length: 50_000 }, (_, i) => row(i))];
  writeFileSync(note("large.csv"), lines.join("\n"));
  await page.locator("form").waitFor();
  const start = performance.now();
  await page.locator("#file").setInputFiles(note("large.csv"));
  assert.match(await (await report(page)).innerText(), /50,000 rows/);
  console.log(`50,000 x 50, from the choice of the file to its report: ${Math.round(performance.now() - start)} ms`);

  // This fit takes minutes, so the click is answered only if it runs elsewhere.
  await page.getByRole("combobox", { name: "Method", exact: true }).selectOption("robust");
  await page.getByRole("button", { name: "Stop" }).click();
  assert.equal(await page.locator("#status").innerText(), "Stopped.");
});

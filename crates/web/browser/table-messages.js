// The page's messages against the program's, on the same bad and doubtful tables.

import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { gzipSync } from "node:zlib";

import { DESK, note, onPage, setting } from "./session.js";
import { FOUR, choose, problem, report, thirtyRows } from "./table-steps.js";

/** @typedef {import("playwright-core").Page} Page */

/** The flag of each control that the messages below name. */
const FLAGS = new Map([
  ["Columns to leave out", "--ignore"],
  ["Columns to use", "--columns"],
  ["Decimal mark", "--decimal"],
  ["Delimiter", "--delimiter"],
  ["Encoding", "--encoding"],
  ["Missing cells", "--missing"],
  ["More spellings of a gap", "--na"],
  ["Other lines to skip", "--skip-lines"],
  ["Read the file as it is", "--as-is"],
  ["Rows of totals", "--totals"],
  ["Scale the columns", "--scale"],
]);

/** The choices whose words on the page are not the flag's value. */
const CHOICES = new Map([
  ["Missing cells: leave their rows out", "--missing drop"],
  ["Missing cells: fill in the mean", "--missing mean"],
  ["Missing cells: fill in 0", "--missing zero"],
  ["Method: probabilistic PCA", "`hotelling ppca`"],
]);

/** The program stops at these, and has no reading to offer. */
const BAD = {
  "empty.csv": "",
  "header.csv": "a,b\n",
  "one-row.csv": "a,b\n1,2\n",
  "words.csv": "a,b\nx,y\nz,w\n",
  "constant.csv": "a,b\n1,1\n1,1\n1,1\n",
  "cut.csv.gz": gzipSync(thirtyRows("1")).subarray(0, 60),
  "zeros.csv": Buffer.alloc(64),
};

/** It stops at these too, and prints a command that settles them. */
const DOUBTFUL = {
  "gap.csv": thirtyRows(""),
  "code.csv": thirtyRows("-999"),
  "word.csv": thirtyRows("lost"),
  "infinite.csv": thirtyRows("inf"),
  "percent.csv": thirtyRows("3%"),
  "ragged.csv": thirtyRows("1,2"),
  "quote.csv": thirtyRows('"2'),
  "thousands.csv": "a;b\n1,234;2,345\n3,456;1,111\n2,222;9,100\n",
};

/** It analyses these, with a note or a warning. */
const NOTED = {
  "swamped.csv": FOUR.replace(/^(-?\d),/gm, "$1000,"),
  "twice.csv": FOUR.replace("a,b", "a,a"),
  "titled.csv": `A title\n${thirtyRows("1")}`,
  "total.csv": "who,a,b\np,4,2\nq,7,3\nr,1,9\ns,2,5\nTotal,14,19\n",
};

/**
 * The page's text as the program would have it.
 * @param {string} text
 */
function withFlags(text) {
  return text.replace(/“(([^”:]+)(?:: ([^”]+))?)”/g, (quoted, whole, label, value) => {
    const flag = FLAGS.get(label);
    if (!value) return flag ?? quoted;
    return CHOICES.get(whole) ?? (flag ? `${flag}${value.startsWith("-") ? "=" : " "}${value}` : quoted);
  });
}

/** @param {string[]} words */
function program(words) {
  const { status, stderr } = spawnSync(setting("HOTELLING"), words, { cwd: note("."), encoding: "utf8" });
  const lines = (/** @type {string} */ start) => [...stderr.matchAll(new RegExp(`^(?:${start}) (.*)`, "gm"))].map((found) => found[1]);
  return { status, errors: lines("error:"), remarks: lines("note:|warning:"), command: lines("  hotelling")[0] };
}

/**
 * @param {Page} page
 * @param {string} name
 * @param {string | Buffer} contents
 * @returns {Promise<string | undefined>} The program's command that settles it.
 */
async function assertSameErrors(page, name, contents) {
  await choose(page, name, contents);
  const { status, errors, command } = program(["pca", name]);
  assert.equal(status, 1, name);
  assert.deepEqual(withFlags(await problem(page)).split("\n"), errors);
  return command;
}

/**
 * @param {Page} page
 * @param {string[]} words
 * @returns {Promise<number>} How many notes and warnings the program has.
 */
async function assertSameRemarks(page, words) {
  const { status, remarks } = program(words);
  assert.equal(status, 0, words.join(" "));
  const shown = (await (await report(page)).locator(".notes li, .warnings li").allInnerTexts()).map(withFlags);
  // The report has the file's name at its head, and makes a sentence of each remark.
  const bare = (/** @type {string} */ text) => text.replace(`${words[1]}: `, "").replace(/\.$/, "").toLowerCase();
  for (const remark of remarks) assert(shown.map(bare).includes(bare(remark)), `${remark} is not among ${shown}`);
  return remarks.length;
}

onPage("a bad table gets the program's error", "table.html", DESK, async (page) => {
  for (const [name, contents] of Object.entries(BAD)) await assertSameErrors(page, name, contents);
});

onPage("a doubtful table gets the program's doubts, and its first button is the program's command", "table.html", DESK, async (page) => {
  for (const [name, contents] of Object.entries(DOUBTFUL)) {
    const command = (await assertSameErrors(page, name, contents)) ?? assert.fail(`no command for ${name}`);
    await page.locator("#remedies button").first().click();
    await assertSameRemarks(page, command.split(" "));
    const flags = (/** @type {string} */ text) => text.match(/--[a-z-]+[ =]\S+?(?=,? |\.?$)/g)?.toSorted();
    assert.deepEqual(flags(withFlags(await page.locator("#in-use").innerText())), flags(command));
  }
});

onPage("a report has the program's notes and warnings", "table.html", DESK, async (page) => {
  for (const [name, contents] of Object.entries(NOTED)) {
    await choose(page, name, contents);
    assert((await assertSameRemarks(page, ["pca", name])) > 0, name);
  }
});

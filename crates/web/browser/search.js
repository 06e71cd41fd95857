// Finding one's way: the search, the list of a page's sections, and the way to the table's page.

import assert from "node:assert/strict";
import { readFileSync, readdirSync } from "node:fs";

import { DESK, PHONE, note, onPage, setting } from "./session.js";

onPage("the search finds a flag in the manual, and Back returns to its results", "docs/library.html", PHONE, async (page) => {
  await page.getByRole("link", { name: "Search", exact: true }).click();
  await page.getByRole("searchbox").pressSequentially("--Save-rows");
  const result = page.locator("#results li", { has: page.locator('[href^="docs/command-line.html#"]') }).first();
  assert.equal(await result.locator("mark").first().innerText(), "--save-rows");
  await page.screenshot({ path: note("search.png") });

  await result.getByRole("link").click();
  await page.locator(":is(h2, h3):target").waitFor();
  await page.goBack();
  await result.waitFor();
});

onPage("a heading comes first, all words must occur, and markup stays text", "search.html#for=implicit+step", DESK, async (page) => {
  const [box, links, found] = [page.getByRole("searchbox"), page.locator("#results a"), page.getByRole("status")];
  assert.match(await links.first().innerText(), /› The implicit step$/);
  for (const words of ["secular penguins", "<img src=x>", "(.*[\\"]) {
    await box.fill(words);
    assert.equal(await found.innerText(), "No section has all these words.");
  }
  await box.fill("<details>");
  assert.equal(await page.locator("#results mark").first().innerText(), "<details>");
  assert.equal(await page.locator("#results details").count(), 0);
});

onPage("the answers to the homework are neither in the book nor in its search", "search.html", DESK, async (page) => {
  const folder = new URL("../../../docs/answers/", import.meta.url);
  const names = readdirSync(folder);
  assert(names.length > 0);
  const index = await page.locator("#sections").textContent();
  const isServed = async (/** @type {string} */ path) => (await fetch(setting("BOOK") + path)).ok;
  assert(await isServed("docs/learn/qr.html"));
  for (const name of names) {
    const title = readFileSync(new URL(name, folder), "utf8").split("\n")[0].replace("# ", "");
    assert(!index?.includes(title), title);
    for (const file of [name, name.replace(".md", ".html")]) assert(!(await isServed(`docs/answers/${file}`)), file);
  }
});

onPage("a page lists its sections, and each link leads to its heading", "docs/command-line.html", PHONE, async (page) => {
  const links = page.getByRole("navigation", { name: "On this page" }).getByRole("link");
  const headings = page.locator("main h2");
  assert.deepEqual(await links.allInnerTexts(), await headings.allInnerTexts());
  await links.nth(3).click();
  await page.waitForFunction(() => Math.abs(document.querySelector(":target")?.getBoundingClientRect().top ?? 9) < 2);
  assert.equal(await page.locator(":target").innerText(), await headings.nth(3).innerText());
});

onPage("the first page leads straight to the table's page, from its text and from its head", "index.html", PHONE, async (page) => {
  assert.equal(await page.locator("header").getByRole("link", { name: "Your table" }).getAttribute("href"), "table.html");
  await page.locator('main a[href="table.html"]').first().click();
  await page.getByRole("button", { name: "Try the penguins" }).waitFor();
});

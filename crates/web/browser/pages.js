// The pages as pages: narrow, dark, printed, and without scripts.

import assert from "node:assert/strict";

import { DESK, PHONE, needsChromium, note, onPage, overflow } from "./session.js";

onPage("no page in the contents is wider than a phone", "index.html", PHONE, async (page) => {
  const links = await page.locator("nav a").evaluateAll((all) => all.map((link) => link.getAttribute("href")));
  assert(links.length > 25);
  const start = page.url();
  for (const link of ["index.html", ...links]) {
    await page.goto(new URL(`${link}`, start).href);
    assert.equal(await overflow(page), 0, `${link}`);
  }
});

onPage("an answer unfolds by keyboard, and links lead on and to the source", "docs/learn/qr.html", DESK, async (page) => {
  const answer = page.locator("details pre").first();
  assert(!(await answer.isVisible()));
  await page.locator("summary").first().press("Enter");
  assert(await answer.isVisible());
  await page.screenshot({ path: note("chapter.png"), fullPage: true });

  await page.locator('a[rel="next"]').click();
  await page.getByRole("link", { name: "power.rs" }).click();
  await page.locator(".source").getByText("pub fn power_iteration").waitFor();
});

onPage("the page is light, dark or printed as the reader asks", "docs/learn/qr.html", DESK, async (page) => {
  needsChromium("a choice of media");
  const ground = () => page.evaluate(() => getComputedStyle(document.body).backgroundColor);
  const light = await ground();
  await page.emulateMedia({ colorScheme: "dark" });
  assert.notEqual(await ground(), light);
  await page.emulateMedia({ media: "print" });
  assert.equal(await ground(), light);
  assert(!(await page.locator("nav").isVisible()));
});

onPage("without scripts the still figure stays", "docs/learn/lanczos.html", { javaScriptEnabled: false }, async (page) => {
  needsChromium("a switch for scripts");
  assert(await page.locator("[data-live] img").isVisible());
  assert.match(await page.locator("[data-live]").innerText(), /needs JavaScript/);
});

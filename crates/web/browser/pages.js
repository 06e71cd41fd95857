// The pages as pages: dark, printed, revisited, and without scripts.

import assert from "node:assert/strict";

import "./font.js";
import "./phone.js";
import "./search.js";
import { DESK, PHONE, alive, needsChromium, note, onPage, settle, visit } from "./session.js";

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
  assert(!(await page.locator("#book-contents").isVisible()));
});

onPage("without scripts the still figure stays", "docs/learn/lanczos.html", { javaScriptEnabled: false }, async (page) => {
  needsChromium("a switch for scripts");
  assert(await page.locator("[data-live] img").isVisible());
  assert.match(await page.locator("[data-live]").innerText(), /needs JavaScript/);
});

onPage("a figure whose program does not load says so, and stays still", "docs/book.html", DESK, async (page, faults) => {
  await page.route("**/figures_bg.wasm", (route) => route.abort());
  await page.goto(new URL("learn/lanczos.html", page.url()).href);
  await page.locator("[data-live]").getByText("could not be loaded").waitFor();
  assert(await page.locator("[data-live] img").isVisible());
  await settle(page);
  faults.length = 0;
});

onPage("a printed chapter shows its still figures, and says that there are answers", "docs/learn/variance.html", DESK, async (page) => {
  needsChromium("a choice of media");
  await page.locator('[data-live="photograph"]').scrollIntoViewIfNeeded();
  await page.locator('[data-live="photograph"] canvas').first().waitFor();
  await alive(page);
  const answers = page.locator("main > details");
  await answers.first().locator("summary").click();
  assert.equal(await answers.nth(1).innerText(), "Answer");

  await page.emulateMedia({ media: "print" });
  assert.equal(await page.locator("figure img:visible").count(), await page.locator("figure").count());
  assert.equal(await page.locator("figure :is(svg, canvas, input):visible").count(), 0);
  assert(await answers.first().locator("pre").isVisible());
  assert.match(await answers.nth(1).innerText(), /^Answer: unfold this in the book/);
});

for (const [name, device] of Object.entries({ desk: DESK, phone: PHONE })) {
  onPage(`Back returns to the same place in the first chapter, on a ${name}`, "docs/book.html", device, async (page) => {
    await visit(page, "docs/learn/variance.html");
    await page.locator('[data-live="photograph"]').scrollIntoViewIfNeeded();
    await page.locator('[data-live="photograph"] canvas').first().waitFor();
    await page.locator("main > details summary").first().click();

    // The first link comes just after the live figures, and the second after the unfolded answer.
    for (const link of [page.locator('[data-live="photograph"] ~ * a').first(), page.locator('a[rel="next"]')]) {
      await link.evaluate((element) => element.scrollIntoView({ block: "center" }));
      await settle(page);
      const top = () => link.evaluate((element) => element.getBoundingClientRect().top);
      const before = await top();
      await link.click();
      await page.waitForURL((url) => !url.pathname.endsWith("variance.html"));
      await page.goBack();
      await alive(page);
      await settle(page);
      assert(Math.abs((await top()) - before) < 3, `from ${before} to ${await top()}`);
    }
  });
}

// What a reader could not read on a page as it now stands.

/**
 * One line for each thing that is cut off, too small, or broken in the wrong place.
 * It runs in the page, and so can use nothing else of this file.
 * @returns {Promise<string[]>}
 */
export async function flaws() {
  /** In pixels on the screen. A formula needs more, since its exponents are smaller still. */
  const [LEAST_TEXT, LEAST_FORMULA] = [10, 12];
  /** The size of the text in a photograph's picture. */
  const CAPTION = 15;

  /** @type {Set<string>} */
  const found = new Set();
  const screen = document.documentElement.clientWidth;
  const report = (/** @type {string} */ flaw, /** @type {Node} */ node) =>
    found.add(`${flaw}: ${node.textContent?.trim().replace(/\s+/g, " ").slice(0, 70)}`);
  const shown = (/** @type {string} */ selector) =>
    [...document.querySelectorAll(selector)].filter((element) => element.checkVisibility());

  /** @param {Element} element */
  function checkBox(element) {
    const style = getComputedStyle(element);
    const { left, right } = element.getBoundingClientRect();
    // Lines of plain text must not wrap. They may scroll, if a shadow shows that they go on.
    const listing = element.closest("pre:not(.wraps)");
    if (listing && getComputedStyle(listing).backgroundImage !== "none" && listing.clientWidth < screen) return;
    if (left < -1 || right > screen + 1) report("off the screen", element.closest(".scrolls, p, li") ?? element);
    const scrolls = style.overflowX !== "visible" && !element.matches("input, textarea, select");
    if (scrolls && element.scrollWidth > element.clientWidth + 1) report("cut off", element);
    const least = element.matches("math") ? LEAST_FORMULA : LEAST_TEXT;
    if (parseFloat(style.fontSize) < least) report("too small", element.closest(".scrolls") ?? element);
  }

  /** @param {Element} code */
  function checkFlags(code) {
    const texts = document.createTreeWalker(code, NodeFilter.SHOW_TEXT);
    while (texts.nextNode()) {
      for (const flag of `${texts.currentNode.textContent}`.matchAll(/(?<!\S)--?[a-z][a-z-]*/g)) {
        const range = new Range();
        range.setStart(texts.currentNode, flag.index);
        range.setEnd(texts.currentNode, flag.index + flag[0].length);
        const lines = new Set([...range.getClientRects()].filter((box) => box.width > 0).map((box) => box.top));
        if (lines.size > 1) found.add(`broken flag: ${flag[0]}`);
      }
    }
  }

  /**
   * @param {SVGSVGElement} svg
   * @param {number} width On the screen.
   * @param {string} name
   */
  function checkLabels(svg, width, name) {
    const [scale, frame] = [width / svg.viewBox.baseVal.width, svg.getBoundingClientRect()];
    const labels = [...svg.querySelectorAll("text")].map((text) => ({ text, box: text.getBoundingClientRect() }));
    labels.forEach(({ text, box }, index) => {
      if (scale * Number(text.getAttribute("font-size")) < LEAST_TEXT) found.add(`labels too small: ${name}`);
      const isShortened = /\p{L}…/u.test(`${text.textContent}`);
      if (isShortened || box.left < frame.left - 1 || box.right > frame.right + 1) report(`label cut off in ${name}`, text);
      const covers = (/** @type {DOMRect} */ other) =>
        Math.min(box.right, other.right) - Math.max(box.left, other.left) > 2 &&
        Math.min(box.bottom, other.bottom) - Math.max(box.top, other.top) > 6;
      if (labels.slice(0, index).some((other) => covers(other.box))) report(`label on another in ${name}`, text);
    });
  }

  /** @param {HTMLImageElement} image */
  async function checkPicture(image) {
    await image.decode();
    const name = image.currentSrc.replace(/.*docs\//, "");
    if (name.endsWith(".svg")) {
      const holder = document.body.appendChild(document.createElement("div"));
      holder.innerHTML = await (await fetch(image.currentSrc)).text();
      checkLabels(/** @type {SVGSVGElement} */ (holder.firstChild), image.width, name);
      holder.remove();
    } else if (name.startsWith("figures/") && (CAPTION * image.width) / image.naturalWidth < LEAST_TEXT) {
      found.add(`labels too small: ${name}`);
    }
  }

  if (document.documentElement.scrollWidth > screen) found.add("the page is wider than the screen");
  shown("body *:not(math *, svg *, option)").forEach(checkBox);
  shown("code:not(:has(.keyword))").forEach(checkFlags);
  for (const picture of shown("main img, main svg")) {
    if (picture instanceof HTMLImageElement) await checkPicture(picture);
    if (picture instanceof SVGSVGElement) checkLabels(picture, picture.getBoundingClientRect().width, "a live figure");
  }
  return [...found];
}

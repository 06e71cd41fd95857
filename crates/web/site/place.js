// Keeps the reader's place. A browser remembers it in pixels, but a page that is opened again
// changes its height as its figures come alive, and has its answers folded.

"use strict";
{
  /**
   * @typedef {object} Place
   * @property {number} block The first child of `main` that starts on the screen or below it.
   * @property {number} top How far down the screen it starts.
   * @property {boolean[]} open Which answers are unfolded.
   */

  const main = /** @type {HTMLElement} */ (document.querySelector("main"));
  const blocks = [...main.children];
  const answers = [...main.querySelectorAll("details")];

  function remember() {
    const tops = blocks.map((block) => block.getBoundingClientRect().top);
    const block = tops.findIndex((top, index) => top > 0 || index === tops.length - 1);
    /** @type {Place} */
    const place = { block, top: tops[block], open: answers.map((answer) => answer.open) };
    history.replaceState({ place }, "");
  }

  /**
   * Goes back to a place whenever the page's height changes, until the reader takes over.
   * @param {() => void} goBack
   */
  function hold(goBack) {
    const observer = new ResizeObserver(goBack);
    observer.observe(main);
    for (const move of ["wheel", "pointerdown", "keydown", "popstate"]) {
      addEventListener(move, () => observer.disconnect(), { passive: true });
    }
  }

  // Beside the page, the contents scroll by themselves, and should show where the reader is.
  const current = /** @type {HTMLElement | null} */ (document.querySelector("[aria-current]"));
  current?.closest("nav")?.scrollTo(0, current.offsetTop - 0.7 * innerHeight);

  // The table's page and the search have nothing to go back to.
  if (!main.querySelector("input")) {
    /** @type {Place | undefined} */
    const place = history.state?.place;
    const target = blocks.find((block) => `#${encodeURIComponent(block.id)}` === location.hash);
    if (place && blocks[place.block]) {
      answers.forEach((answer, index) => (answer.open = place.open[index]));
      const goBack = () => scrollBy(0, blocks[place.block].getBoundingClientRect().top - place.top);
      // The browser must not scroll too, though it should after a jump within this page.
      history.scrollRestoration = "manual";
      addEventListener("click", () => (history.scrollRestoration = "auto"), { capture: true });
      hold(goBack);
    } else if (target) {
      hold(() => target.scrollIntoView());
    }
    addEventListener("scrollend", remember);
    addEventListener("click", remember, { capture: true });
  }
}

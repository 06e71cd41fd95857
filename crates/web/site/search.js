// Searches the sections that the page holds. This is no module, so that it also runs from the disk.

"use strict";
{
  /** @typedef {{url: string, page: string, heading: string, text: string}} Section */

  const MOST_RESULTS = 30;
  /** The length of an excerpt, and of its part before the first match, in characters. */
  const [EXCERPT, LEAD] = [220, 60];

  const byId = (/** @type {string} */ id) => /** @type {HTMLElement} */ (document.getElementById(id));
  const input = /** @type {HTMLInputElement} */ (byId("query"));
  /** @type {Section[]} */
  const sections = JSON.parse(`${byId("sections").textContent}`);

  /**
   * Finds the words at the start of a word, in any case. A phone may turn two hyphens into a dash.
   * @param {string[]} words Any one of them matches.
   */
  function pattern(...words) {
    const literals = words.map((word) => word.replaceAll("—", "--").replace(/[\\^$.*+?()[\]{}|]/g, "\\$&"));
    return new RegExp(`(?<![\\p{L}\\p{N}])(${literals.join("|")})`, "giu");
  }

  /**
   * Zero unless it has all the words. A heading counts for most, and then the words in their order.
   * @param {Section} section
   * @param {RegExp[]} words
   * @param {RegExp} phrase
   */
  function score({ page, heading, text }, words, phrase) {
    const weigh = (/** @type {RegExp} */ word) => {
      const [inPage, inHeading, inText] = [page, heading, text].map((part) => part.match(word)?.length ?? 0);
      return Math.sign(inPage) + 4 * Math.sign(inHeading) + Math.log1p(inText);
    };
    const weights = words.map(weigh);
    return weights.includes(0) ? 0 : weights.reduce((sum, weight) => sum + weight, 3 * weigh(phrase));
  }

  /**
   * @param {string} tag
   * @param {(Node | string)[]} children
   */
  function element(tag, ...children) {
    const made = document.createElement(tag);
    made.append(...children);
    return made;
  }

  /**
   * @param {Section} section
   * @param {RegExp} anyWord
   * @param {RegExp} phrase
   */
  function result({ url, page, heading, text }, anyWord, phrase) {
    const first = [phrase, anyWord].map((wanted) => text.search(wanted)).find((at) => at >= 0) ?? 0;
    const start = text.lastIndexOf(" ", first - LEAD) + 1;
    const end = `${text} `.indexOf(" ", Math.min(start + EXCERPT, text.length));
    const excerpt = `${start > 0 ? "… " : ""}${text.slice(start, end)}${end < text.length ? " …" : ""}`;
    const marked = (/** @type {string} */ piece) =>
      piece.split(anyWord).map((part, index) => (index % 2 ? element("mark", part) : part));
    const flag = (/** @type {string} */ piece) => Object.assign(element("code", ...marked(piece)), { className: "whole" });
    const parts = excerpt.split(/(--[a-z][a-z-]*)/).flatMap((piece, index) => (index % 2 ? flag(piece) : marked(piece)));
    const link = element("a", heading === page ? page : `${page} › ${heading}`);
    link.setAttribute("href", url);
    return element("li", link, element("p", ...parts));
  }

  function search() {
    const words = input.value.split(/\s+/).filter(Boolean);
    const [each, phrase] = [words.map((word) => pattern(word)), pattern(words.join(" "))];
    const scored = words.length ? sections.map((section) => ({ section, score: score(section, each, phrase) })) : [];
    const found = scored.filter((one) => one.score > 0).sort((a, b) => b.score - a.score);
    const shown = found.slice(0, MOST_RESULTS).map(({ section }) => result(section, pattern(...words), phrase));
    byId("results").replaceChildren(...shown);
    byId("found").textContent = words.length ? summary(found.length) : "This searches the manual and the course.";
  }

  /** @param {number} count */
  function summary(count) {
    if (count === 0) return "No section has all these words.";
    if (count === 1) return "One section has these words.";
    return `${count} sections have these words.${count > MOST_RESULTS ? ` Here are the first ${MOST_RESULTS}.` : ""}`;
  }

  // The address holds the words, so that Back returns to the results and a link can lead to them.
  function readAddress() {
    input.value = new URLSearchParams(location.hash.slice(1)).get("for") ?? input.value;
    search();
  }
  input.addEventListener("input", search);
  input.addEventListener("change", () => {
    history.replaceState(null, "", `#${new URLSearchParams({ for: input.value })}`);
  });
  addEventListener("hashchange", readAddress);
  readAddress();
}

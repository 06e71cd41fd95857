// The parts that every live figure has, in the order that the book's style expects.

import { make } from "./dom.js";

document.head.append(make("link", { rel: "stylesheet", href: new URL("figure.css", import.meta.url).href }));

/**
 * Fills a figure with its live parts. The still picture stays in it, for print.
 * @param {HTMLElement} figure
 * @param {string} prompt
 * @param {HTMLElement[]} panels
 * @param {HTMLElement[]} controls
 * @param {HTMLElement[]} words The caption, and whatever follows it.
 */
export function layOut(figure, prompt, panels, controls, ...words) {
  figure.classList.add("live");
  figure.replaceChildren(
    ...figure.querySelectorAll(":scope > .still"),
    make("p", { className: "prompt" }, prompt),
    make("div", { className: "panels" }, ...panels),
    make("div", { className: "controls" }, ...controls),
    ...words,
  );
}

// One live figure. Rust computes and draws it; this passes on the reader's moves.

import { widget } from "./controls.js";
import { make, messageOf, oncePerFrame } from "./dom.js";
import { Live } from "./figures.js";
import { addHandles } from "./handles.js";
import { layOut } from "./layout.js";

/**
 * A figure at one moment.
 * @typedef {object} View
 * @property {string} prompt What the reader is asked to do.
 * @property {string[]} panels SVG documents, which hold no text of the reader's.
 * @property {string} caption What the panels show, in words.
 * @property {import("./controls.js").Control[]} controls The same ones in every view of a figure.
 * @property {import("./handles.js").Handle[]} handles The points to drag.
 * @property {number[]} values The reader's settings.
 * @property {number[]} numbers The main results.
 */

/**
 * Puts the live figure of that name in the place of the still one.
 * @param {HTMLElement} figure
 * @param {string} name
 */
export function animate(figure, name) {
  const live = new Live(name);
  /** @type {View} */
  const first = JSON.parse(live.view());

  /** @type {Map<string, {move: () => void, refuse?: (why: string) => void}>} */
  const waiting = new Map();
  const update = oncePerFrame(() => {
    let problem = "";
    for (const { move, refuse } of waiting.values()) {
      try {
        move();
      } catch (error) {
        if (refuse) refuse(messageOf(error));
        else problem = `That cannot be shown: ${messageOf(error)}.`;
      }
    }
    waiting.clear();
    show(JSON.parse(live.view()), problem);
  });

  /**
   * Only the latest move of each control or point is computed, in the order of those moves.
   * @param {string} key
   * @param {() => void} move
   * @param {(why: string) => void} [refuse] Takes its error, in the place of the caption.
   */
  function ask(key, move, refuse) {
    waiting.delete(key);
    waiting.set(key, { move, refuse });
    update();
  }

  const drawings = first.panels.map(() => make("div", { role: "img" }));
  const panels = drawings.map((drawing) => make("div", { className: "panel" }, drawing));
  const caption = make("figcaption", { ariaLive: "polite" });
  const showHandles = addHandles(first.handles, panels, (point, place) =>
    ask(`point ${point}`, () => live.drag(point, ...place)),
  );
  const widgets = first.controls.map((control, place) =>
    widget(control, {
      set: (index, value) => ask(`value ${index}`, () => live.set(index, value)),
      enter: (index, text, refuse) => ask(`value ${index}`, () => live.enter(index, text), refuse),
      pick: (option) => ask(`control ${place}`, () => pick(place, option)),
    }),
  );

  /**
   * @param {number} control
   * @param {number} option
   */
  function pick(control, option) {
    live.pick(control, option);
    widgets.forEach((one) => one.forget?.());
  }

  /**
   * @param {View} view
   * @param {string} problem
   */
  function show(view, problem) {
    drawings.forEach((drawing, index) => {
      drawing.innerHTML = view.panels[index];
      drawing.ariaLabel = drawing.querySelector("text")?.textContent ?? "";
    });
    showHandles(view.handles);
    widgets.forEach((one, index) => one.show(view.controls[index], view.values));
    caption.textContent = problem || view.caption;
    caption.className = problem && "problem";
    figure.dataset.values = JSON.stringify(view.values);
    figure.dataset.numbers = JSON.stringify(view.numbers);
  }

  layOut(figure, first.prompt, panels, widgets.map((one) => one.element), caption);
  show(first, "");
}

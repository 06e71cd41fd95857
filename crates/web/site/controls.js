// The controls of a live figure, as crates/web/src/figures/control.rs describes them.

import { button, make } from "./dom.js";
import { entries } from "./entries.js";

/**
 * @typedef {{kind: "slider", label: string, index: number, min: number, max: number, step: number, shown: string}} Slider
 * @typedef {{kind: "steps", label: string, index: number, max: number, rate: number}} Steps
 * @typedef {{kind: "choice", label: string, index: number, options: string[]}} Choice
 * @typedef {{kind: "presets", label: string, options: {name: string}[], chosen: number | null}} Presets
 * @typedef {{kind: "matrix", label: string, indices: number[][]}} Matrix
 * @typedef {Slider | Steps | Choice | Presets | Matrix} Control
 * @typedef {(index: number, value: number) => void} SetValue
 */

/**
 * What a control can ask of its figure.
 * @typedef {object} Moves
 * @property {SetValue} set Moves one value.
 * @property {(option: number) => void} pick Goes to one of this control's presets.
 * @property {(index: number, text: string, refuse: (why: string) => void) => void} enter Takes typed text.
 */

/**
 * A control on the page. `show` brings it up to date with the figure, and `forget` drops what was
 * typed into it.
 * @template {Control} Kind
 * @typedef {{element: HTMLElement, show(control: Kind, values: number[]): void, forget?(): void}} Widget
 */

/**
 * @param {Control} control
 * @param {Moves} moves
 * @returns {Widget<Control>}
 */
export function widget(control, moves) {
  switch (control.kind) {
    case "slider":
      return slider(control, moves.set);
    case "steps":
      return steps(control, moves.set);
    case "choice":
      return choice(control, moves.set);
    case "presets":
      return presets(control, moves.pick);
    case "matrix":
      return entries(control, moves);
  }
}

/**
 * @param {Slider} control
 * @param {SetValue} set
 * @returns {Widget<Slider>}
 */
function slider({ label, index, min, max, step }, set) {
  const input = make("input", { type: "range", min: `${min}`, max: `${max}`, step: `${step}` });
  const output = make("output", { ariaHidden: "true" });
  input.addEventListener("input", () => set(index, input.valueAsNumber));
  return {
    element: make("label", { className: "control" }, label, input, output),
    show({ shown }, values) {
      input.value = `${values[index]}`;
      input.ariaValueText = output.value = shown;
    },
  };
}

/**
 * @param {Steps} control
 * @param {SetValue} set
 * @returns {Widget<Steps>}
 */
function steps({ label, index, rate }, set) {
  const input = make("input", { type: "range", min: "0", ariaLabel: label });
  let timer = 0;

  /** @param {number} step */
  function go(step) {
    input.value = `${step}`;
    set(index, input.valueAsNumber);
  }
  function pause() {
    clearTimeout(timer);
    timer = 0;
    play.textContent = "Play";
  }
  function advance() {
    go(input.valueAsNumber + 1);
    if (input.value === input.max) return pause();
    timer = window.setTimeout(advance, 1000 / rate);
  }
  /** @param {number} change */
  function nudge(change) {
    pause();
    go(input.valueAsNumber + change);
  }
  const play = button("Play", () => {
    if (timer) return pause();
    if (input.value === input.max) go(0);
    play.textContent = "Pause";
    advance();
  });
  input.addEventListener("input", () => nudge(0));

  const [back, next] = [button("Back", () => nudge(-1)), button("Next", () => nudge(1))];
  return {
    element: make("div", { className: "control" }, back, next, play, input),
    show(control, values) {
      rate = control.rate;
      input.max = `${control.max}`;
      input.value = `${values[index]}`;
      // A button that was truly disabled would lose the keyboard's focus.
      back.ariaDisabled = `${input.value === input.min}`;
      next.ariaDisabled = `${input.value === input.max}`;
    },
  };
}

/**
 * @param {Choice} control
 * @param {SetValue} set
 * @returns {Widget<Choice>}
 */
function choice({ label, index, options }, set) {
  const select = make("select", {}, ...options.map((text) => new Option(text)));
  select.addEventListener("change", () => set(index, select.selectedIndex));
  return {
    element: make("label", { className: "control" }, label, select),
    show(_, values) {
      select.selectedIndex = values[index];
    },
  };
}

/**
 * @param {Presets} control
 * @param {(option: number) => void} pick
 * @returns {Widget<Presets>}
 */
function presets({ label, options }, pick) {
  const own = make("option", { disabled: true }, "your own");
  const select = make("select", {}, ...options.map(({ name }) => new Option(name)));
  select.addEventListener("change", () => pick(select.selectedIndex));
  return {
    element: make("label", { className: "control" }, label, select),
    show({ chosen }) {
      if (chosen !== null) own.remove();
      else if (!own.parentNode) select.append(own);
      select.selectedIndex = chosen ?? options.length;
    },
  };
}

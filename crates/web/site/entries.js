// The control for a matrix. Rust reads each entry, and says why if it cannot take one as typed.

import { make } from "./dom.js";

/** @typedef {import("./controls.js").Matrix} Matrix */

/**
 * @param {Matrix} control
 * @param {import("./controls.js").Moves} moves
 * @returns {import("./controls.js").Widget<Matrix>}
 */
export function entries({ label }, moves) {
  const grid = make("div", { className: "entries" });
  const faults = make("div", { className: "faults problem", role: "status" });
  /** @type {{index: number, input: HTMLInputElement}[]} */
  let cells = [];
  /**
   * By the index of the value: what was typed, in which cell, and why it was refused, if it was.
   * @type {Map<number, {text: string, name: string, fault?: string}>}
   */
  const typed = new Map();

  /** @param {number[][]} indices */
  function build(indices) {
    cells = indices.flatMap((row, i) =>
      row.map((index, j) => {
        const name = `Row ${i + 1}, column ${j + 1}`;
        const input = make("input", { ariaLabel: name, autocapitalize: "off", autocomplete: "off", spellcheck: false });
        input.addEventListener("input", () => {
          const text = input.value;
          typed.set(index, { text, name });
          moves.enter(index, text, (fault) => typed.set(index, { text, name, fault }));
        });
        return { index, input };
      }),
    );
    grid.replaceChildren(...cells.map((cell) => cell.input));
    grid.style.gridTemplateColumns = `repeat(${indices.length}, minmax(0, 5rem))`;
  }

  return {
    element: make("details", {}, make("summary", {}, label), grid, faults),
    forget: () => typed.clear(),
    show({ indices }, values) {
      if (cells.length !== indices.length ** 2) build(indices);
      for (const { index, input } of cells) {
        const { text, fault } = typed.get(index) ?? { text: `${values[index]}` };
        if (input.value !== text) input.value = text;
        input.ariaInvalid = `${Boolean(fault)}`;
      }
      const lines = [...typed].flatMap(([index, { name, fault }]) =>
        fault ? [`${name}: ${fault}. The figure still uses ${values[index]}.`] : [],
      );
      // A screen reader would read the same lines again at every step.
      if (faults.textContent === lines.join("\n")) return;
      faults.textContent = lines.join("\n");
      if (lines.length > 0) faults.scrollIntoView({ block: "nearest" });
    },
  };
}

// Fits what the styles alone cannot: a formula that does not wrap enough, and a wide table.
// This is no module, so that it also runs in a book that is opened from the disk.

"use strict";
{
  /** Below this scale, an exponent could not be read. Such a formula scrolls instead. */
  const LEAST_SCALE = 0.7;

  /** @param {Element} box */
  const overflows = (box) => box.scrollWidth > box.clientWidth;

  /** @param {HTMLElement} formula */
  function fitFormula(formula) {
    formula.style.removeProperty("--scale");
    for (let scale = 0.95; overflows(formula) && scale > LEAST_SCALE - 0.01; scale -= 0.05) {
      formula.style.setProperty("--scale", scale.toFixed(2));
    }
  }

  /**
   * Rows become cards if the table is too wide even in small type, or if its columns are so
   * narrow that cards are hardly longer.
   * @param {HTMLTableElement} table
   */
  function fitTable(table) {
    const box = /** @type {HTMLElement} */ (table.parentElement);
    table.className = "";
    if (overflows(box)) table.className = "tight";
    if (table.offsetWidth < box.clientWidth) return;
    const [className, isCut, height] = [table.className, overflows(box), table.offsetHeight];
    labelCells(table);
    table.className = "cards";
    const isWide = box.clientWidth > 600;
    if (!isCut && (isWide || table.offsetHeight > 1.15 * height)) table.className = className;
  }

  /**
   * Gives each cell a copy of its column's heading, which only a card shows.
   * @param {HTMLTableElement} table
   */
  function labelCells(table) {
    if (table.querySelector(".label")) return;
    for (const cell of table.querySelectorAll("td")) {
      if (!cell.hasChildNodes()) continue;
      const label = Object.assign(document.createElement("span"), { className: "label" });
      label.append(...table.rows[0].cells[cell.cellIndex].cloneNode(true).childNodes);
      cell.prepend(label);
    }
  }

  /** @param {ParentNode} part */
  function fit(part) {
    /** @type {NodeListOf<HTMLElement>} */ (part.querySelectorAll(".formula")).forEach(fitFormula);
    /** @type {NodeListOf<HTMLTableElement>} */ (part.querySelectorAll(".scrolls > table")).forEach(fitTable);
  }

  // A phone's height changes whenever its address bar slides away.
  let width = innerWidth;
  addEventListener("resize", () => {
    if (width !== innerWidth) fit(document);
    width = innerWidth;
  });
  document.querySelectorAll("details").forEach((answer) => answer.addEventListener("toggle", () => fit(answer)));
  document.fonts.addEventListener("loadingdone", () => fit(document));
  fit(document);
}

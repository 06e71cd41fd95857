// Rings over the points of a figure, which a mouse, a finger or the arrow keys can move.

import { make } from "./dom.js";

/**
 * @typedef {[number, number]} Place In fractions of a panel's width and height.
 * @typedef {{name: string, panel: number, place: Place}} Handle
 */

/**
 * How far each arrow key moves a point. With Shift it goes five times as far.
 * @type {Record<string, Place | undefined>}
 */
const ARROWS = {
  ArrowLeft: [-0.01, 0],
  ArrowRight: [0.01, 0],
  ArrowUp: [0, -0.01],
  ArrowDown: [0, 0.01],
};

/**
 * Adds the rings, and returns the function that brings them up to date with the figure.
 * @param {Handle[]} handles
 * @param {HTMLElement[]} panels
 * @param {(point: number, place: Place) => void} move
 * @returns {(handles: Handle[]) => void}
 */
export function addHandles(handles, panels, move) {
  const rings = handles.map(({ name, panel }, point) => {
    const ariaLabel = `${name}. The arrow keys move it.`;
    const ring = make("button", { type: "button", className: "handle", ariaLabel });
    ring.addEventListener("pointerdown", (event) => grab(event, panels[panel]));
    // The focus belongs to the ring that is grabbed, which may lie under this one.
    ring.addEventListener("mousedown", (event) => event.preventDefault());
    ring.addEventListener("keydown", (event) => {
      const arrow = ARROWS[event.key];
      if (!arrow) return;
      event.preventDefault();
      const [[across, down], times] = [handles[point].place, event.shiftKey ? 5 : 1];
      move(point, [across + times * arrow[0], down + times * arrow[1]]);
    });
    panels[panel].append(ring);
    return ring;
  });

  /**
   * Rings are as large as a finger, so they overlap. The nearest point is taken, not the top ring.
   * @param {PointerEvent} start
   * @param {HTMLElement} panel
   */
  function grab(start, panel) {
    if (start.button !== 0) return;
    const { left, top, width, height } = panel.getBoundingClientRect();
    const distances = handles.map(({ place: [across, down] }) =>
      Math.hypot(left + across * width - start.clientX, top + down * height - start.clientY),
    );
    const point = distances.indexOf(Math.min(...distances));
    const [ring, [across, down], drag] = [rings[point], handles[point].place, new AbortController()];
    ring.focus({ preventScroll: true });
    ring.setPointerCapture(start.pointerId);
    // The point moves as far as the pointer does, and so does not jump to where it was grabbed.
    const follow = (/** @type {PointerEvent} */ { pointerId, clientX, clientY }) => {
      if (pointerId !== start.pointerId) return;
      move(point, [across + (clientX - start.clientX) / width, down + (clientY - start.clientY) / height]);
    };
    const release = (/** @type {PointerEvent} */ { pointerId }) => pointerId === start.pointerId && drag.abort();
    ring.addEventListener("pointermove", follow, { signal: drag.signal });
    ring.addEventListener("pointerup", release, { signal: drag.signal });
    ring.addEventListener("pointercancel", release, { signal: drag.signal });
  }

  return (latest) => {
    handles = latest;
    handles.forEach(({ place: [across, down] }, point) => {
      Object.assign(rings[point].style, { left: `${100 * across}%`, top: `${100 * down}%` });
    });
  };
}

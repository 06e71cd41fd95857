// The paper's Figure 3, on our photograph or the reader's. The browser decodes, and Rust fits.

import { fetchBlob, hold, make, messageOf, oncePerFrame } from "./dom.js";
import { Photograph } from "./figures.js";
import { layOut } from "./layout.js";

const OURS = new URL("../docs/data/picos-de-europa.png", import.meta.url);
const CREDIT = "Photograph by Aitzol Berasategi, CC BY 4.0, at half its size.";
const MOST_BYTES = 50e6;

/**
 * Puts the live figure in the place of the still one, once it is about to be seen.
 * @param {HTMLElement} figure
 */
export function animatePhotograph(figure) {
  const watcher = new IntersectionObserver(
    (entries) => {
      if (!entries.some((entry) => entry.isIntersecting)) return;
      watcher.disconnect();
      replace(figure).catch((error) => {
        const advice = `This figure cannot move, since ${messageOf(error)}. Load the page again.`;
        figure.querySelector(".advice")?.replaceChildren(advice);
      });
    },
    { rootMargin: "300px" },
  );
  watcher.observe(figure);
}

/** @param {HTMLElement} figure */
async function replace(figure) {
  const [original, rebuilt] = ["The photograph", "The photograph, rebuilt"].map((ariaLabel) =>
    make("canvas", { role: "img", ariaLabel }),
  );
  const length = make("input", { type: "range", min: "0", value: "5" });
  const output = make("output", { ariaHidden: "true" });
  const chooser = make("input", { type: "file", accept: "image/*" });
  const caption = make("figcaption", { ariaLive: "polite" });
  const credit = make("p", { className: "credit" }, CREDIT);
  /** @type {Photograph | undefined} */
  let fitted;
  /**
   * The last choice. One that is decoded after a later one was made is dropped.
   * @type {File | undefined}
   */
  let chosen;

  function show() {
    if (!fitted) return;
    const pixels = new ImageData(rebuilt.width, rebuilt.height);
    caption.textContent = fitted.rebuild(length.valueAsNumber, new Uint8Array(pixels.data.buffer));
    caption.className = "";
    output.value = length.value;
    rebuilt.getContext("2d")?.putImageData(pixels, 0, 0);
  }

  /** @param {ImageData} pixels */
  function open(pixels) {
    const next = new Photograph(new Uint8Array(pixels.data.buffer), pixels.width, pixels.height);
    fitted?.free();
    fitted = next;
    for (const canvas of [original, rebuilt]) {
      Object.assign(canvas, { width: pixels.width, height: pixels.height });
    }
    original.getContext("2d")?.putImageData(pixels, 0, 0);
    length.max = `${fitted.longestCode()}`;
    show();
  }

  /** @param {File} file */
  async function take(file) {
    Object.assign(caption, { textContent: `Reading ${file.name}…`, className: "" });
    try {
      const pixels = await decode(file);
      if (file !== chosen) return;
      open(pixels);
      credit.hidden = true;
    } catch (error) {
      if (file !== chosen) return;
      const textContent = `${file.name} cannot be used: ${messageOf(error)}.`;
      Object.assign(caption, { textContent, className: "problem" });
    }
  }

  length.addEventListener("input", oncePerFrame(show));
  chooser.addEventListener("change", () => {
    // A dialog that is cancelled empties the chooser, and is no new choice.
    const file = chooser.files?.[0];
    hold(chooser, file ?? chosen);
    if (file) take((chosen = file));
  });
  open(await decode(await fetchBlob(OURS)));
  const panels = [original, rebuilt].map((canvas) => make("div", { className: "panel" }, canvas));
  const controls = [
    make("label", { className: "control" }, "Your photograph, which stays on your device", chooser),
    make("label", { className: "control" }, "Code length k", length, output),
  ];
  layOut(figure, "Change the number of components, or try your own photograph.", panels, controls, caption, credit);
}

/**
 * The pixels of a picture on a white ground, made small enough to rebuild within a frame.
 * @param {Blob} file
 */
async function decode(file) {
  if (file.size > MOST_BYTES) throw new Error(`it has more than ${MOST_BYTES / 1e6} MB`);
  const bitmap = await createImageBitmap(file).catch(() => {
    throw new Error("this browser cannot read it as a picture");
  });
  const scale = Math.min(1, Photograph.largest() / Math.max(bitmap.width, bitmap.height));
  const [width, height] = [bitmap.width, bitmap.height].map((side) => Math.round(scale * side) || 1);
  const context = make("canvas", { width, height }).getContext("2d");
  if (!context) throw new Error("this browser has no canvas");
  Object.assign(context, { fillStyle: "white", imageSmoothingQuality: "high" });
  context.fillRect(0, 0, width, height);
  context.drawImage(bitmap, 0, 0, width, height);
  bitmap.close();
  return context.getImageData(0, 0, width, height);
}

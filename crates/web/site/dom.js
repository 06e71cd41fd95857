// The few things that every script does to the page. Text enters it only as text nodes.

/**
 * Makes an element.
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Partial<HTMLElementTagNameMap[Tag]>} properties
 * @param {(Node | string)[]} children
 * @returns {HTMLElementTagNameMap[Tag]}
 */
export function make(tag, properties, ...children) {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children);
  return element;
}

/**
 * @param {string} text
 * @param {() => void} onclick
 */
export function button(text, onclick) {
  return make("button", { type: "button", onclick }, text);
}

/**
 * A function that asks for `work` before the next frame. Many requests make one call.
 * @param {() => void} work
 */
export function oncePerFrame(work) {
  let isWaiting = false;
  return () => {
    if (isWaiting) return;
    isWaiting = true;
    requestAnimationFrame(() => {
      isWaiting = false;
      work();
    });
  };
}

/** @param {unknown} error */
export function messageOf(error) {
  return error instanceof Error ? error.message : String(error);
}

/**
 * @template {Element} Kind
 * @param {string} selector
 * @param {new () => Kind} kind
 */
export function find(selector, kind) {
  const element = document.querySelector(selector);
  if (element instanceof kind) return element;
  throw new Error(`the page has no ${selector}`);
}

/**
 * Puts a file, or none, into a chooser, and returns what it then holds.
 *
 * A browser says nothing when the file that a chooser holds is chosen again, even if it has been
 * edited. So the chooser gets a copy, which shares the file's bytes but not its path.
 * @param {HTMLInputElement} chooser
 * @param {File | undefined} file
 */
export function hold(chooser, file) {
  const transfer = new DataTransfer();
  if (file) transfer.items.add(new File([file], file.name, { type: file.type }));
  chooser.files = transfer.files;
  return chooser.files.item(0) ?? undefined;
}

/**
 * One of the book's own files.
 * @param {URL} url
 */
export async function fetchBlob(url) {
  const response = await fetch(url).catch(() => {
    throw new Error("the server cannot be reached");
  });
  if (!response.ok) throw new Error(`the server answered ${response.status}`);
  return response.blob();
}

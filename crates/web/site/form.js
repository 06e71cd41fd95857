// The options of the table's page, as crates/web/src/table/fields.rs lists them.

import { find, hold, make } from "./dom.js";

/**
 * @typedef {object} Field
 * @property {string} name Its key in what the form sends.
 * @property {string} label What the reader sees, and messages call it.
 * @property {boolean} main Whether it is shown before the reader asks for more.
 * @property {boolean} ofOneTable Whether its value fits only the table that it was meant for.
 * @property {string[]} methods The methods that have it. None at all means every method.
 * @property {"text" | "check" | "choice" | "file"} kind The sort of input.
 * @property {string} [hint] For text: what an empty field means, or an example.
 * @property {[string, string][]} [options] For a choice: each value, and its words.
 */

/**
 * The value of each field that is not at its default, by its name. A ticked box has "on".
 * @typedef {Map<string, string | File>} Values
 */

/** @type {Map<string, {field: Field, input: HTMLInputElement | HTMLSelectElement}>} */
const controls = new Map();

/** @param {Field[]} fields */
export function addFields(fields) {
  for (const field of fields) {
    const input = inputFor(field);
    controls.set(field.name, { field, input });
    find(field.main ? "#main-options" : "#more-options", HTMLElement).append(make("label", {}, field.label, input));
  }
  fitToMethod();
}

/** @param {Field} field */
function inputFor({ name, kind, hint = "", options = [] }) {
  if (kind === "choice") {
    return make("select", { name }, ...options.map(([value, words]) => new Option(words, value)));
  }
  const type = kind === "check" ? "checkbox" : kind;
  const input = make("input", { name, type, placeholder: hint, autocapitalize: "off", spellcheck: false });
  if (kind === "file") input.addEventListener("change", () => hold(input, input.files?.[0]));
  return input;
}

/** Leaves in the form only the fields that its method has. */
export function fitToMethod() {
  const method = `${controls.get("method")?.input.value}`;
  for (const { field, input } of controls.values()) {
    input.disabled = field.methods.length > 0 && !field.methods.includes(method);
    if (input.parentElement) input.parentElement.hidden = input.disabled;
  }
}

/** @returns {Values} */
export function values() {
  const found = new Map();
  for (const [name, { input }] of controls) {
    let value;
    if (input instanceof HTMLSelectElement) value = input.selectedIndex > 0 && input.value;
    else if (input.type === "checkbox") value = input.checked && "on";
    else value = input.files?.[0] ?? input.value.trim();
    if (value) found.set(name, value);
  }
  return found;
}

/** Those of the values that the method has. */
export function inUse() {
  return new Map([...values()].filter(([name]) => !controls.get(name)?.input.disabled));
}

/**
 * @param {string} name
 * @param {string | File} value Empty text is the default.
 */
export function set(name, value) {
  const input = controls.get(name)?.input;
  if (!input) return;
  if (input instanceof HTMLSelectElement) input.value = `${value}` || input.options[0].value;
  else if (input.type === "checkbox") input.checked = value === "on";
  else if (input.type === "file") hold(input, value instanceof File ? value : undefined);
  else input.value = `${value}`;
  fitToMethod();
}

/**
 * Takes the reader to a field.
 * @param {string} name
 */
export function visit(name) {
  const input = controls.get(name)?.input;
  const fold = input?.closest("details");
  if (fold) fold.open = true;
  input?.focus();
}

export function reset() {
  for (const name of controls.keys()) set(name, "");
}

/**
 * Those of the values that say how to read one table, or name its columns.
 * @param {Values} some
 */
export function ofOneTable(some) {
  return new Map([...some].filter(([name]) => controls.get(name)?.field.ofOneTable));
}

/**
 * Empties the fields that still hold an earlier table's values, and returns what they held. A field
 * that the reader has changed since is meant for the next table.
 * @param {Values} earlier
 */
export function clear(earlier) {
  const old = [...values()].filter(([name, value]) => earlier.get(name) === value);
  for (const [name] of old) set(name, "");
  return new Map(old);
}

/**
 * The values as messages name them.
 * @param {Values} some
 */
export function describe(some) {
  const words = [...controls.values()].flatMap(({ field: { name, label, kind, options } }) => {
    const value = some.get(name);
    if (value === undefined) return [];
    const text = value instanceof File ? value.name : (new Map(options).get(value) ?? value);
    return [kind === "check" ? `“${label}”` : `“${label}: ${text}”`];
  });
  return new Intl.ListFormat("en-GB").format(words);
}

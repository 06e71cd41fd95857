// node run.mjs MODULE.wasm TABLE.json: fits a list of rows, and prints the answer as JSON.
import { readFileSync } from "node:fs";

const [module, table] = process.argv.slice(2).map((path) => readFileSync(path));
const { exports } = (await WebAssembly.instantiate(module)).instance;
const { push, fit, get } = /** @type {Record<string, (...values: number[]) => number>} */ (exports);

/** @type {number[][]} */
const rows = JSON.parse(table.toString());
rows.flat().forEach((cell) => push(cell));
const length = fit(rows.length, rows[0].length);
console.log(JSON.stringify(Array.from({ length }, (_, index) => get(index))));

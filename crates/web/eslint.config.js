// The lints of all the repository's JavaScript. `npm run check` applies them from its root.

import js from "@eslint/js";
import globals from "globals";

export default [
  { ignores: ["**/target/", "**/.*/"] },
  js.configs.recommended,
  { rules: { eqeqeq: "error", "no-shadow": "error", "no-var": "error", "prefer-const": "error" } },
  { files: ["crates/web/**"], languageOptions: { globals: globals.browser } },
  { ignores: ["crates/web/site/**"], languageOptions: { globals: globals.node } },
];

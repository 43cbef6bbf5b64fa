import js from "@eslint/js";
import globals from "globals";

// Labels and values come from the recorded program, so nothing may parse them as markup.
const markupSinks = ["innerHTML", "outerHTML", "insertAdjacentHTML"].map((property) => ({
  property,
  message: "Use textContent.",
}));

export default [
  { ignores: ["test-results/", "playwright-report/"] },
  js.configs.recommended,
  { rules: { eqeqeq: "error", "prefer-const": "error", "no-var": "error" } },
  {
    files: ["page/**"],
    languageOptions: { globals: globals.browser },
    rules: { "no-restricted-properties": ["error", ...markupSinks] },
  },
  // Tests run in Node and hand functions to the browser.
  { ignores: ["page/**"], languageOptions: { globals: { ...globals.node, ...globals.browser } } },
];

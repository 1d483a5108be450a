// ports/lint runs this from the top of the checkout.
import fs from "node:fs";
import javascript from "@eslint/js";
import globals from "globals";
import typescript from "typescript-eslint";

const commonScript = fs.readFileSync("src/report/page/common.js", "utf8");
const commonNames = Array.from(commonScript.matchAll(/^(?:const|function) (\w+)/gm), ([, name]) => [name, "readonly"]);

export default [
  { ignores: ["**/node_modules/", "build*/"] },
  javascript.configs.recommended,
  { rules: { eqeqeq: "error", "prefer-const": "error" } },
  // Tests hold code for Node and for the page.
  { files: ["ports/**/*.{js,mjs}"], languageOptions: { globals: { ...globals.node, ...globals.browser } } },
  {
    files: ["ports/wasm/*.js"], // Emscripten pastes these into its own code
    languageOptions: { sourceType: "script" },
    rules: { "no-undef": "off", "no-unused-vars": "off", "no-redeclare": "off" },
  },
  {
    files: ["src/report/page/*.js"], // each follows common.js in its page
    languageOptions: {
      sourceType: "script",
      globals: {
        ...globals.browser,
        ...Object.fromEntries(commonNames),
      },
    },
    rules: { "no-unused-vars": ["error", { vars: "local" }] }, // a later script may use the rest
  },
  ...typescript.config({
    files: ["ports/**/*.ts"],
    extends: [typescript.configs.strictTypeChecked],
    languageOptions: { parserOptions: { projectService: true } },
    rules: {
      "@typescript-eslint/restrict-template-expressions": ["error", { allowNumber: true }],
      "@typescript-eslint/no-confusing-void-expression": ["error", { ignoreArrowShorthand: true }],
    },
  }),
];

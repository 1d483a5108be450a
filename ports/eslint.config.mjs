// `./do lint` runs this from the top of the checkout, after tsc has checked each port's types.
import javascript from "@eslint/js";
import globals from "globals";
import typescript from "typescript-eslint";

export default [
  { ignores: ["**/node_modules/", "build*/"] },
  javascript.configs.recommended,
  { rules: { eqeqeq: "error", "prefer-const": "error", "max-len": ["error", { code: 130, ignoreRegExpLiterals: true }] } },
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
        ...Object.fromEntries(["byId", "data", "colour", "figure", "cell", "bar", "addRow"].map((name) => [name, "readonly"])),
      },
    },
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

const js = require("@eslint/js");
const globals = require("globals");

module.exports = [
  { ignores: ["target/", "fuzz/", "bindings/"] },
  js.configs.recommended,
  { files: ["output/web/**/*.js"], languageOptions: { globals: globals.browser } },
  {
    files: ["tests/browser/*.js", "*.js"],
    languageOptions: { sourceType: "commonjs", globals: { ...globals.node, ...globals.browser } },
  },
];

const js = require("@eslint/js");
const globals = require("globals");

module.exports = [
  { ignores: ["target/", "fuzz/"] },
  js.configs.recommended,
  { files: ["output/web/*.js"], languageOptions: { sourceType: "script", globals: globals.browser } },
  { files: ["tests/browser/*.js", "*.js"], languageOptions: { sourceType: "commonjs", globals: globals.node } },
];

const js = require("@eslint/js");
const globals = require("globals");

module.exports = [
  { ignores: ["target/", "fuzz/", "bindings/"] },
  js.configs.recommended,
  {
    // These scripts are joined into one, so they share their top-level names. tsc finds any that is undefined.
    files: ["output/web/**/*.js"],
    languageOptions: { sourceType: "script", globals: globals.browser },
    rules: { "no-undef": "off", "no-unused-vars": ["error", { vars: "local" }] },
  },
  {
    files: ["tests/browser/*.js", "*.js"],
    languageOptions: { sourceType: "commonjs", globals: { ...globals.node, ...globals.browser } },
  },
];

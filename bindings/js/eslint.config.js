import js from "@eslint/js";
import globals from "globals";
import typescript from "typescript-eslint";

export default [
  { ignores: ["built/", "dist/"] },
  js.configs.recommended,
  ...typescript.configs.recommended.map((config) => ({ ...config, files: ["lib/*.ts", "test/**/*.ts"] })),
  { files: ["desk/*.js", "player/*.js", "site/web/*.js"], languageOptions: { globals: globals.browser } },
  { files: ["site/static/*.js"], languageOptions: { globals: globals.serviceworker } },
  { files: ["build/*.js", "site/*.js", "*.js"], languageOptions: { globals: globals.node } },
  { files: ["test/**/*.js"], languageOptions: { globals: { ...globals.node, ...globals.browser } } },
];

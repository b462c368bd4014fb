import js from "@eslint/js";
import globals from "globals";
import typescript from "typescript-eslint";

export default [
  { ignores: ["built/", "dist/"] },
  js.configs.recommended,
  ...typescript.configs.recommended.map((config) => ({ ...config, files: ["lib/*.ts", "test/**/*.ts"] })),
  { files: ["desk/*.js"], languageOptions: { globals: globals.browser } },
  { files: ["build/*.js", "*.js"], languageOptions: { globals: globals.node } },
  { files: ["test/**/*.js"], languageOptions: { globals: { ...globals.node, ...globals.browser } } },
];

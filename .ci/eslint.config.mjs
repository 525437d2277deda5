import js from "@eslint/js";
import globals from "globals";

export default [
  { ignores: ["**/.venv/"] },
  js.configs.recommended,
  { languageOptions: { globals: globals.browser } },
  // A television of 2021 runs Chromium 79, which has no later syntax, such as `?.`.
  { files: ["client/**/*.js"], languageOptions: { ecmaVersion: 2019 } },
];

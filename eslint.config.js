import js from "@eslint/js";
import globals from "globals";

export default [
  { ignores: [".venv", "build", "dist"] },
  js.configs.recommended,
  {
    files: ["resources/web/*.js"],
    languageOptions: { ecmaVersion: 2021, globals: globals.browser },
    rules: { eqeqeq: "error" },
  },
  {
    // A smart TV's browser may be many years old. In ES5, a catch must name its error.
    files: ["resources/web/screen.js"],
    languageOptions: { ecmaVersion: 5, sourceType: "script" },
    rules: { "no-unused-vars": ["error", { caughtErrors: "none" }] },
  },
];

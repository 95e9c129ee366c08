import js from "@eslint/js";
import svelte from "eslint-plugin-svelte";
import { defineConfig } from "eslint/config";
import globals from "globals";
import ts from "typescript-eslint";

// A folder may import only from those before it.
const layers = ["api", "layout", "links", "views", "export", "app", "viewer"];

export default defineConfig(
  { ignores: ["src/api/generated/", "test-results/"] },
  js.configs.recommended,
  ts.configs.strictTypeChecked,
  svelte.configs.recommended,
  {
    languageOptions: {
      globals: { ...globals.browser, ...globals.node },
      parserOptions: { projectService: true, extraFileExtensions: [".svelte"] },
    },
    rules: {
      "@typescript-eslint/restrict-template-expressions": ["error", { allowNumber: true }],
      "@typescript-eslint/no-confusing-void-expression": "off",
    },
  },
  { files: ["**/*.svelte", "**/*.svelte.ts"], languageOptions: { parserOptions: { parser: ts.parser } } },
  // Only svelte-check knows the types of components.
  { files: ["**/*.svelte"], extends: [ts.configs.disableTypeChecked] },
  layers.slice(0, -1).map((layer, index) => ({
    files: [`src/${layer}/**`],
    rules: {
      "no-restricted-imports": ["error", { patterns: layers.slice(index + 1).map((above) => `**/${above}/**`) }],
    },
  })),
  { files: ["src/layout/**"], rules: { "no-restricted-globals": ["error", "document", "window"] } },
);

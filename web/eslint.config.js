import { readdirSync } from "node:fs";
import js from "@eslint/js";
import svelte from "eslint-plugin-svelte";
import { defineConfig } from "eslint/config";
import globals from "globals";
import ts from "typescript-eslint";

const [shared, top] = [
  ["api", "parts", "export", "study"],
  ["workspace", "viewer"],
];
const folders = readdirSync(new URL("src", import.meta.url));
const kinds = folders.filter((folder) => ![...shared, ...top].includes(folder));

/**
 * A folder may import only from the shared ones before it, so no kind knows another. Only the top ones know kinds.
 * @param {string} folder
 */
function forbiddenIn(folder) {
  const allowed = top.includes(folder)
    ? [...shared, ...kinds]
    : shared.slice(0, shared.includes(folder) ? shared.indexOf(folder) : undefined);
  const others = folders.filter((other) => other !== folder && !allowed.includes(other));
  return {
    regex: `^(\\.\\./)+(${others.join("|")})(/|$)`,
    message: `${folder} may import only from ${allowed.join(", ") || "itself"}.`,
  };
}

// Layout runs in workers and in unit tests, where there is no DOM.
const drawing = {
  regex: "^svelte|\\.svelte$|/(view|form|state|notices)/",
  message: "Layout cannot use what draws it.",
};
const browserOnly = Object.keys(globals.browser).filter(
  (name) => !(name in globals.builtin || name in globals["shared-node-browser"]),
);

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
  folders.flatMap((folder) => [
    { files: [`src/${folder}/**`], rules: { "no-restricted-imports": ["error", { patterns: [forbiddenIn(folder)] }] } },
    {
      files: [`src/${folder}/layout/**`],
      rules: {
        "no-restricted-imports": ["error", { patterns: [forbiddenIn(folder), drawing] }],
        "no-restricted-globals": ["error", ...browserOnly],
      },
    },
  ]),
);

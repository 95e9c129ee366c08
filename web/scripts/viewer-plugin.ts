// Builds src/viewer/ into viewer.html, the one file that the program fills with a document.
import { svelte } from "@sveltejs/vite-plugin-svelte";
import { createHash } from "node:crypto";
import { readFile } from "node:fs/promises";
import { createRequire } from "node:module";
import { build, type Plugin, type ResolvedConfig, type Rollup } from "vite";

async function bundle({ root, build: { target } }: ResolvedConfig): Promise<{ script: string; style: string }> {
  const { output } = (await build({
    root,
    configFile: false,
    publicDir: false,
    logLevel: "warn",
    plugins: [svelte()],
    resolve: { alias: [{ find: /\?worker$/, replacement: "?worker&inline" }] },
    build: {
      target,
      write: false,
      assetsInlineLimit: () => true,
      chunkSizeWarningLimit: Infinity,
      cssCodeSplit: false,
      modulePreload: false,
      reportCompressedSize: false,
      rollupOptions: { input: "src/viewer/main.ts", output: { inlineDynamicImports: true } },
    },
  })) as Rollup.RollupOutput;
  const [{ code }, style, ...others] = output;
  if (style?.type !== "asset" || others.length) throw new Error("The viewer must be one script and one style sheet.");
  // Either would change where the browser finds the end of the script. They occur only within strings.
  return { script: code.replace(/<(?=\/script|!--)/gi, "\\x3c"), style: style.source.toString() };
}

function page(script: string, style: string, fontLicence: string): string {
  const policy = [
    "default-src 'none'",
    `script-src 'sha256-${createHash("sha256").update(script).digest("base64")}'`,
    "worker-src blob:",
    "style-src 'unsafe-inline'",
    "font-src data:",
    "img-src data: blob:",
    "base-uri 'none'",
    "form-action 'none'",
  ];
  return `<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="${policy.join("; ")}">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta name="color-scheme" content="light dark">
<title>otherwords</title>
<link rel="icon" href="data:,">
<script id="otherwords-data" type="application/json">null</script>
<style>
/* The fonts below are Inter.

${fontLicence}*/
${style}</style>
<script type="module">${script}</script>
</head>
<body><noscript>This file needs JavaScript.</noscript></body>
</html>
`;
}

/** A browser puts a variable font into a PDF as Type 3, which publishers refuse. These are Inter's static faces. */
async function printFonts(): Promise<string> {
  const { resolve } = createRequire(import.meta.url);
  const read = (name: string) => readFile(resolve(`@fontsource/inter/${name}`));
  const ranges = JSON.parse(String(await read("unicode.json"))) as Record<string, string>;
  const faces = Object.entries(ranges).flatMap(([subset, range]) =>
    [400, 500, 600].map(async (weight) => {
      const file = (await read(`files/inter-${subset}-${weight}-normal.woff2`)).toString("base64");
      return `@font-face{font-family:Inter;font-weight:${weight};unicode-range:${range};src:url(data:font/woff2;base64,${file})}`;
    }),
  );
  return (await Promise.all(faces)).join("\n");
}

export function viewer(): Plugin {
  let config: ResolvedConfig;
  return {
    name: "otherwords-viewer",
    apply: "build",
    configResolved(resolved) {
      config = resolved;
    },
    async generateBundle() {
      const licence = await readFile(
        createRequire(import.meta.url).resolve("@fontsource-variable/inter/LICENSE"),
        "utf8",
      );
      const { script, style } = await bundle(config);
      this.emitFile({ type: "asset", fileName: "viewer.html", source: page(script, style, licence) });
      this.emitFile({ type: "asset", fileName: "print-fonts.css", source: await printFonts() });
      this.emitFile({ type: "asset", fileName: "assets/inter-licence.txt", source: licence });
    },
  };
}

import { svelte } from "@sveltejs/vite-plugin-svelte";
import { defineConfig } from "vitest/config";
import { viewer } from "./scripts/viewer-plugin";

const server = process.env.OTHERWORDS_URL;

export default defineConfig({
  base: "./",
  plugins: [svelte(), viewer()],
  build: { outDir: "../build/page", emptyOutDir: true, target: "es2022", chunkSizeWarningLimit: 1200 },
  server: {
    // The program refuses a foreign Host or Origin, so the proxy presents the program's own.
    proxy: server
      ? { "/api": { target: server, changeOrigin: true, headers: { origin: new URL(server).origin } } }
      : {},
  },
  test: { include: ["tests/unit/*.test.ts"], setupFiles: ["tests/unit/seed.ts"], testTimeout: 60_000 },
});

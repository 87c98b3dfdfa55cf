import { svelte } from "@sveltejs/vite-plugin-svelte";
import { defineConfig } from "vite";

export default defineConfig({
  plugins: [svelte()],
  build: {
    outDir: "../backend/mlplab/static",
    emptyOutDir: true,
    rolldownOptions: { input: ["index.html", "docs.html"] },
    chunkSizeWarningLimit: 2000, // Swagger UI, which only /docs loads.
  },
  server: {
    // The Host is passed on unchanged, so that it matches the Origin as the guard demands.
    proxy: { "/api": { target: "http://127.0.0.1:8000", ws: true } },
    fs: { allow: [".", "../backend/mlplab/messages"] },
  },
});

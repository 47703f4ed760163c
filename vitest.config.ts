import { defineConfig } from "vitest/config";

export default defineConfig({
  resolve: { alias: { "@": import.meta.dirname } },
  test: {
    include: ["**/*.test.ts"],
    exclude: ["node_modules", ".next", "e2e"],
    // Tests never touch the database that the shell names.
    env: { DATABASE_URL: "", REGRAFT_SECRET: "" },
    silent: "passed-only",
    // Tests spend much of their time waiting for a worker or a child process, so each core can take a file.
    maxWorkers: "100%",
    testTimeout: 60_000,
    hookTimeout: 120_000,
  },
});

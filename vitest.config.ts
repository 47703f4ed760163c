import { defineConfig } from "vitest/config";

/** It replaces modules, which other files must not see. */
const ISOLATED = ["app/permissions.test.ts"];

export default defineConfig({
  resolve: { alias: { "@": import.meta.dirname } },
  test: {
    // Tests never touch the database that the shell names.
    env: { DATABASE_URL: "", REGRAFT_SECRET: "" },
    silent: "passed-only",
    maxWorkers: "100%",
    testTimeout: 60_000,
    hookTimeout: 120_000,
    globalSetup: "test/harness/global-setup.ts",
    projects: [
      {
        extends: true,
        test: {
          name: "shared",
          include: ["**/*.test.ts"],
          exclude: ["node_modules", ".next", "e2e", ...ISOLATED],
          // Loading Prisma and the engine afresh for each file would take a fifth of the run.
          isolate: false,
          unstubEnvs: true,
          restoreMocks: true,
        },
      },
      { extends: true, test: { name: "isolated", include: ISOLATED } },
    ],
  },
});

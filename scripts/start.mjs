import { setUp } from "./set-up.mjs";

setUp();
process.argv.splice(2, 0, "serve", "--examples");
await import("../dist/regraft.js");

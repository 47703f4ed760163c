import { setUp } from "./set-up.mjs";

setUp();

// A stop signal sent to npm ends at the shell between us, and would leave the server running with its folder locked.
const parent = process.ppid;
setInterval(() => process.ppid !== parent && process.kill(process.pid, "SIGTERM"), 1_000).unref();

process.argv.splice(2, 0, "serve", "--examples");
await import("../dist/regraft.js");

// Serves the dashboard from its sources. Next reloads a page as it is edited, and a change in lib/ restarts the server.
import { runNode, setUpCommandLine } from "./set-up.mjs";

setUpCommandLine();
// Next writes its compiled config and its cache into the project, which must not restart the server.
const unwatched = ["--exclude", ".next/**", "--exclude", "next.config.*"];
runNode(
  "node_modules/tsx/dist/cli.mjs",
  "watch",
  "--clear-screen=false",
  ...unwatched,
  "cli/main.ts",
  "serve",
  "--examples",
  "--dev",
  ...process.argv.slice(2),
);

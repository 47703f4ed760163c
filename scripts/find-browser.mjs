import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";

export const NO_BROWSER = `The browser tests did not run: they need Chromium, Chrome or Edge, and none was found.
  Debian:           sudo apt-get install chromium
  Other systems:    install Google Chrome or Microsoft Edge
  Already have one: set REGRAFT_BROWSER to the program's path`;

/** The headless shell comes first, since it draws no window around each page. */
const COMMANDS = [
  "chromium-headless-shell",
  "chromium",
  "chromium-browser",
  "google-chrome",
  "google-chrome-stable",
  "microsoft-edge",
];
const MAC_APPS = ["Google Chrome", "Chromium", "Microsoft Edge"];
const WINDOWS_APPS = ["Google/Chrome/Application/chrome.exe", "Microsoft/Edge/Application/msedge.exe"];

/** The path of an installed browser that Playwright can drive, if there is one. */
export function findBrowser() {
  const { env } = process;
  const within = (folders, names) =>
    folders.filter(Boolean).flatMap((folder) => names.map((name) => join(folder, name)));
  const places = env.REGRAFT_BROWSER
    ? [env.REGRAFT_BROWSER]
    : [
        ...within((env.PATH ?? "").split(delimiter), COMMANDS),
        ...MAC_APPS.map((app) => `/Applications/${app}.app/Contents/MacOS/${app}`),
        ...within([env.PROGRAMFILES, env["PROGRAMFILES(X86)"], env.LOCALAPPDATA], WINDOWS_APPS),
      ];
  return places.find((place) => existsSync(place));
}

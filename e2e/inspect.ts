import { join } from "node:path";
import AxeBuilder from "@axe-core/playwright";
import { expect } from "@playwright/test";

const COLOUR_RULES = ["color-contrast", "link-in-text-block"];

/**
 * Holds the page, once it has loaded, to axe in both themes, and to the width of its window.
 * With SCREENSHOTS set to a folder, it also keeps a picture of each there, under `name`.
 */
export async function inspect(page, name) {
  await expect(page.getByRole("heading", { level: 1, includeHidden: true })).toBeAttached();
  await expect(page.getByRole("status", { name: "Loading", exact: true, includeHidden: true })).toHaveCount(0);
  const still = await page.addStyleTag({ content: "* { transition: none !important; animation: none !important }" });
  const setLight = (on) => page.evaluate((light) => document.documentElement.classList.toggle("light", light), on);
  const wasLight = await page.evaluate(() => document.documentElement.classList.contains("light"));
  for (const theme of ["dark", "light"]) {
    await setLight(theme === "light");
    if (process.env.SCREENSHOTS) await page.screenshot({ path: join(process.env.SCREENSHOTS, `${name}-${theme}.png`) });
    // The themes differ in colour alone. The pages have no frames, for which axe would open a second window.
    const axe = new AxeBuilder({ page }).setLegacyMode().options({ resultTypes: ["violations"] });
    const { violations } = await (theme === "light" ? axe.withRules(COLOUR_RULES) : axe).analyze();
    const found = violations.flatMap(({ id, nodes }) => nodes.map(({ html }) => `${id}: ${html.slice(0, 200)}`));
    expect.soft(found, `${name}, ${theme}`).toEqual([]);
  }
  await setLight(wasLight);
  await still.evaluate((style) => style.remove());
  expect
    .soft(await page.evaluate(() => document.documentElement.scrollWidth - innerWidth), `${name}, overflow`)
    .toBeLessThanOrEqual(0);
}

/** The errors that the page's console shows from now on. */
export function consoleErrors(page) {
  const errors = [];
  page.on(
    "console",
    (message) => message.type() === "error" && errors.push(`${message.text()} ${message.location().url}`),
  );
  return errors;
}

/** Runs in the page: the texts that are off the screen, cut off by their box, or under something else. */
function unseen(elements) {
  const shows = (element, { left, right, top, bottom }) =>
    [top + 3, bottom - 3].every((y) => element.contains(document.elementFromPoint((left + right) / 2, y)));
  return elements
    .filter((element) => ![...element.getClientRects()].every((box) => box.width < 2 || shows(element, box)))
    .map((element) => element.textContent);
}

/** Holds every element of each locator to being read without scrolling. */
export async function expectInSight(...locators) {
  for (const locator of locators) {
    await expect(locator.first()).toBeVisible();
    await expect.poll(() => locator.evaluateAll(unseen)).toEqual([]);
  }
}

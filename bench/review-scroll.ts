// Frame times while the repair page's graph is dragged and zoomed, and its matrix scrolled. Needs a build.
//   npx tsx bench/review-scroll.ts [nodes = 50] [rows = 1000] [folder for screenshots]
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { chromium, type Page } from "@playwright/test";
import { startFakeOpenAi } from "@/test/fakes/openai";
import { shopScript } from "@/test/fixtures/bike-shop";
import { findBrowser } from "../scripts/find-browser.mjs";
import { serve } from "./dashboard/serve";
import { seedLargeRepair } from "./review/large-repair";

const [nodes = "50", rows = "1000", pictures] = process.argv.slice(2);
const FRAMES = 180;

// As text, since the page cannot run what the TypeScript loader makes of a function.
const framesWhile = (step: string): string => `(async () => {
  const canvas = document.querySelector(".react-flow__pane");
  const { x, y } = canvas.getBoundingClientRect();
  const at = (frame) => ({ bubbles: true, cancelable: true, view: window, clientX: x + 300 + 200 * Math.sin(frame / 15), clientY: y + 150 });
  const times = [await new Promise(requestAnimationFrame)];
  for (let frame = 0; frame < ${FRAMES}; frame++) {
    ${step};
    times.push(await new Promise(requestAnimationFrame));
  }
  return times.slice(1).map((time, index) => time - times[index]);
})()`;

async function measure(page: Page, name: string, step: string): Promise<void> {
  const position = "[scrollY, document.querySelector('.react-flow__viewport').style.transform].join()";
  const before = await page.evaluate(position);
  const devtools = await page.context().newCDPSession(page);
  await devtools.send("Performance.enable", { timeDomain: "threadTicks" });
  const busy = async (): Promise<number> =>
    Number((await devtools.send("Performance.getMetrics")).metrics.find((each) => each.name === "TaskDuration")?.value);
  const busyBefore = await busy();
  const times = (await page.evaluate<number[]>(framesWhile(step))).sort((a, b) => a - b);
  const work = (1_000 * ((await busy()) - busyBefore)) / FRAMES;
  await devtools.detach();
  if (step && before === (await page.evaluate(position))) throw new Error(`Nothing moved in "${name}".`);
  const at = (share: number): string => `${times[Math.floor(share * FRAMES)]?.toFixed(1)} ms`;
  console.log(
    `${name}: median ${at(0.5)}, 95th percentile ${at(0.95)} a frame, with ${work.toFixed(1)} ms of CPU on the page's thread`,
  );
  if (pictures) await page.screenshot({ path: join(pictures, `${name.replaceAll(" ", "-")}.png`) });
}

const folder = mkdtempSync(join(tmpdir(), "regraft-bench-"));
const failureId = await seedLargeRepair(folder, Number(nodes), Number(rows));
const model = await startFakeOpenAi(shopScript);
const { link, stop } = await serve(folder, model.baseUrl);
const browser = await chromium.launch({ executablePath: findBrowser() });
try {
  const page = await browser.newPage({ viewport: { width: 1440, height: 900 } });
  await page.goto(link);
  await page.goto(new URL(`/failures/${failureId}?candidate=C`, link).href);
  await page.locator(".react-flow__node", { hasText: "Root cause" }).waitFor();
  await measure(page, "at rest", "");

  await page.getByRole("button", { name: "Fit view" }).click();
  const drag = 'canvas.dispatchEvent(new MouseEvent(frame === 0 ? "mousedown" : "mousemove", at(frame)))';
  await measure(page, `dragging ${nodes} nodes`, drag);
  await page.evaluate('dispatchEvent(new MouseEvent("mouseup", { view: window }))');
  const zoom = 'canvas.dispatchEvent(new WheelEvent("wheel", { ...at(0), deltaY: -4 }))';
  await measure(page, `zooming ${nodes} nodes`, zoom);

  await page.getByRole("button", { name: /^Show .* more turn/ }).click();
  await page.evaluate("scrollTo(0, 1500)");
  await measure(page, `scrolling ${rows} rows`, "scrollBy(0, 60)");
  console.log(`Rows in the document: ${await page.locator("tbody tr").count()}`);
} finally {
  await browser.close();
  await stop();
  await model.close();
  rmSync(folder, { recursive: true, force: true });
}

import { readFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { createClient } from "@libsql/client";
import { expect } from "@playwright/test";
import { knowledgeFile, shopFiles } from "@/test/fixtures/bike-shop";
import { fileOf } from "@/test/fixtures/graph-parts";
import { callThrough, longWorkflow, wordyShopFiles } from "@/test/fixtures/wordy-shop";
import { hasSharedData, sharedPath } from "@/test/harness/shared-data";
import { addAgent, button, openFailure, pathNodes, test } from "./fixtures";
import { expectInSight, inspect } from "./inspect";

const LAPTOP = { width: 1440, height: 900 };
const SMALL_LAPTOPS = [
  { width: 1366, height: 768 },
  { width: 1280, height: 720 },
];
const PHONE = { width: 390, height: 844 };

const WARNINGS = [
  "Every call replayed was simulated; none came from a real caller.",
  "Only the callers' exact words were tried. Other wordings may still go wrong.",
  "In 4 tries the call parted from its recording, and a simulated caller went on to the end.",
  'A model made up answers of "book_slot". Check that the real tool takes what the patch gives it.',
  "2 turns failed on the live version too, so harm would not show there.",
  "Tools on Prices were left out of the replay, since their definitions were not given.",
];

/** Repairs a shop, which then shows the banner of sample data. Answers with a way to change what is stored. */
async function repaired({ start, page }, data, files) {
  await page.goto((await start("--data", data)).link);
  await addAgent(page, files);
  await openFailure(page);
  await button(page, "Start a repair").click();
  await expect(button(page, /Promote/)).toBeEnabled();
  async function change(sql) {
    const db = createClient({ url: pathToFileURL(join(data, "regraft.db")).href });
    await db.executeMultiple(`PRAGMA busy_timeout = 10000; ${sql}`);
    db.close();
    await page.reload();
  }
  await change("UPDATE Agent SET recordedWith = 'a scripted model'");
  await expect(button(page, "Remove sample data")).toBeVisible();
  return change;
}

function partsOf(page) {
  const verdict = page.getByRole("region", { name: "Verdict", exact: true });
  const patch = page.getByRole("article").filter({ hasText: "Recommended" });
  return {
    verdict,
    answer: [
      verdict.locator("mark", { hasText: "$40" }),
      verdict.getByText("$85", { exact: true }),
      verdict.getByRole("figure"),
    ],
    counts: patch.getByText(/^Fixes it in \d+ of \d+/),
    edits: patch.locator("ins"),
    warnings: page.getByRole("list", { name: "Warnings" }).getByRole("listitem"),
  };
}

test("a laptop shows the wrong answer, the change and its evidence without scrolling", async ({
  start,
  page,
}, info) => {
  await repaired({ start, page }, info.outputPath("data"), shopFiles());
  const { verdict, answer, counts, edits, warnings } = partsOf(page);
  await expectInSight(pathNodes(page), page.getByRole("article").getByRole("heading"));
  for (const size of [LAPTOP, ...SMALL_LAPTOPS]) {
    await page.setViewportSize(size);
    await expectInSight(verdict.getByText("How much is a tune-up?"), ...answer, counts, edits, warnings);
    await inspect(page, `first-screen-${size.width}`);
  }
});

test("a small laptop shows the sample repair whole: its path, three patches and warnings", async ({ start, page }) => {
  await page.setViewportSize(SMALL_LAPTOPS[0]);
  await page.goto((await start("--examples")).link);
  await page.getByRole("link", { name: "Open the repair" }).click();
  const { counts, edits, warnings } = partsOf(page);
  await expect(pathNodes(page)).toHaveCount(3);
  await expectInSight(pathNodes(page), page.getByRole("article").getByRole("heading"), counts, edits, warnings);
  await inspect(page, "first-screen-sample");

  await page.getByRole("link", { name: "Agents", exact: true }).click();
  await page.getByRole("link", { name: "Open the versions" }).click();
  await page
    .getByRole("listitem", { name: "v4" })
    .getByRole("link", { name: /“Prices” node/ })
    .click();
  await button(page, /155\/232/).click();
  await expect(page.getByRole("dialog")).toContainText(
    /155 of 232 tries passed.*failed are shown first.*\d different replies/,
  );
});

test("the first screen holds long texts, and no warning is out of sight while Promote is in sight", async ({
  start,
  page,
}, info) => {
  const change = await repaired({ start, page }, info.outputPath("data"), wordyShopFiles());
  const caveats = JSON.stringify(WARNINGS.map((text) => ({ kind: "other", text }))).replaceAll("'", "''");
  await change(
    `UPDATE Candidate SET decision = json_set(decision, '$.caveats', json('${caveats}')) WHERE outcome = 'survived'`,
  );
  // The recommended patch comes last, where the other two take most room from it.
  await change(
    "UPDATE Candidate SET position = 9 - position; UPDATE Candidate SET position = position - 7; UPDATE Generation SET recommended = 2",
  );
  const { verdict, answer, counts, edits, warnings } = partsOf(page);
  await expect(warnings).toContainText(WARNINGS);
  for (const size of [LAPTOP, ...SMALL_LAPTOPS]) {
    await page.setViewportSize(size);
    await expectInSight(...answer, counts, size === LAPTOP ? edits : edits.first(), warnings);
    await inspect(page, `first-screen-long-${size.width}`);
  }

  await page.getByRole("row").last().scrollIntoViewIfNeeded();
  await expectInSight(button(page, /Promote/), warnings);

  const folded = (await verdict.boundingBox()).height;
  await button(verdict, "Show all of it").last().click();
  await expect.poll(async () => (await verdict.boundingBox()).height).toBeGreaterThan(folded);

  await page.setViewportSize(PHONE);
  await button(page, /Promote/).evaluate((promote) => promote.scrollIntoView({ block: "end" }));
  await expectInSight(warnings);
  await inspect(page, "first-screen-phone-decision");
});

/** Runs in the page: the nodes that leave the graph's panel, lie on another, or whose name is cut or tiny. */
function illegible(cards) {
  const canvas = cards[0].closest("section").getBoundingClientRect();
  const boxes = cards.map((card) => card.getBoundingClientRect());
  const meet = (a, b) => a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom;
  const isInside = (box) =>
    box.left >= canvas.left && box.right <= canvas.right && box.top >= canvas.top && box.bottom <= canvas.bottom;
  const isRead = (name) => name.scrollHeight <= name.clientHeight && name.getBoundingClientRect().height >= 16;
  return cards
    .filter(
      (card, at) =>
        !isInside(boxes[at]) ||
        boxes.filter((box) => meet(box, boxes[at])).length > 1 ||
        !isRead(card.querySelector(".line-clamp-2")),
    )
    .map((card) => card.textContent);
}

async function expectWholePath(page, name, { nodes, edges }, path) {
  await page.setViewportSize(LAPTOP);
  const workflow = fileOf(`${name}.json`, { name, workflow_definition: { nodes, edges } });
  await addAgent(page, { workflow, knowledge: knowledgeFile(), calls: callThrough(path) });
  await openFailure(page);
  await expect(pathNodes(page)).toContainText(path.map((id) => nodes.find((node) => node.id === id).data.name));
  for (const size of [LAPTOP, PHONE]) {
    await page.setViewportSize(size);
    await expect.poll(() => pathNodes(page).evaluateAll(illegible)).toEqual([]);
    await page.getByRole("region", { name: "Workflow graph" }).scrollIntoViewIfNeeded();
    await inspect(page, `path-${name}-${size.width}`);
  }
}

test("the graph opens on the whole of a long path, and on the node where the question belonged", async ({
  server: _,
  page,
}) => {
  const workflow = longWorkflow(12);
  await expectWholePath(
    page,
    "long",
    workflow,
    workflow.nodes.slice(0, -1).map(({ id }) => id),
  );
  await expect(pathNodes(page).filter({ hasText: "Root cause" })).toContainText("part 11");
  await expect(pathNodes(page).filter({ hasText: "Belonged here" })).toContainText("Prices");

  await page.setViewportSize(LAPTOP);
  await button(page, "Whole workflow").click();
  await expect(page).toHaveURL(/graph=/);
  await page.reload();
  await expect(page.getByRole("dialog").locator(".react-flow__node")).toHaveCount(13);
  await inspect(page, "whole-workflow");
});

function longestPath(edges, path) {
  const onward = edges.filter(({ source, target }) => source === path.at(-1) && !path.includes(target));
  return [path, ...onward.map(({ target }) => longestPath(edges, [...path, target]))].sort(
    (a, b) => b.length - a.length,
  )[0];
}

test("the graph opens on the longest path of the largest public workflows", async ({ server: _, page }) => {
  test.skip(!hasSharedData, "The public workflows are not beside the checkout.");
  for (const name of ["crane-rental", "retail-sales-with-webhook", "branching-sample", "hotel-receptionist"]) {
    const file = JSON.parse(readFileSync(sharedPath("dograh-workflows", `${name}.json`), "utf8"));
    const workflow = file.workflow_definition ?? file;
    const first = workflow.nodes.find(({ type }) => type === "startCall").id;
    await test.step(name, () => expectWholePath(page, name, workflow, longestPath(workflow.edges, [first])));
  }
});

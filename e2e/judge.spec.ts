import { mkdtempSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { expect } from "@playwright/test";
import { callsFile, shopFiles } from "@/test/fixtures/bike-shop";
import { fileOf } from "@/test/fixtures/builders";
import { addAgent, button, choose, go, test } from "./fixtures";
import { inspect } from "./inspect";

const TANDEM = { id: "tandem", turns: [{ caller: "Do you fix tandems?", agent: "Yes, we fix tandems." }] };

test("an agent with no judge is offered the built-in one, which then takes its claims", async ({
  start,
  variables,
  page,
}) => {
  for (const role of ["AGENT", "JUDGE", "PROPOSER"]) variables[`REGRAFT_${role}_MODEL`] = undefined;
  // A file that is not there shows that the model was asked for, with no download.
  Object.assign(variables, { OPENAI_BASE_URL: undefined, REGRAFT_LOCAL_MODEL: "absent.gguf" });
  await page.goto((await start()).link);
  await addAgent(page, { ...shopFiles(), knowledge: [fileOf("rules.md", "We do not fix tandems.")] });
  await expect(page.getByText(/No model judges these calls.*2 seconds a claim/)).toBeVisible();
  await inspect(page, "judge-offer");
  const agentPage = page.url();

  await page.getByRole("link", { name: "Choose a judge" }).click();
  await page.getByRole("radio", { name: /^The built-in model/ }).click();
  await expect(page.getByRole("radio", { name: /^The built-in model/ })).toBeChecked();
  await page.goto(agentPage);
  await button(page, "Add calls").click();
  await expect(page.getByText("No model judges these calls")).toHaveCount(0);
  await choose(page.getByRole("dialog"), "Calls", callsFile([TANDEM]));
  await button(page.getByRole("dialog"), "Add and check").click();
  await expect(page.getByText(/absent\.gguf, which does not exist/)).toBeVisible();
});

test("an admin deletes the file of the earlier model", async ({ start, variables, page }) => {
  const folder = mkdtempSync(join(tmpdir(), "regraft-models-"));
  writeFileSync(join(folder, "SmolLM2-1.7B-Instruct-31b70e2.Q8_0.gguf"), "GGUF");
  variables.REGRAFT_MODELS_DIR = folder;
  await page.goto((await start()).link);
  await go(page, "Settings");
  await expect(page.getByText("The file of an earlier built-in model")).toBeVisible();
  await inspect(page, "settings-judge");
  await button(page, "Delete the file").click();
  await expect(page.getByText("The file of an earlier built-in model")).toHaveCount(0);
  expect(readdirSync(folder).filter((name) => name.endsWith(".gguf"))).toEqual([]);
  rmSync(folder, { recursive: true });
});

import { describe, expect, it } from "vitest";
import { CLINIC, CLINIC_TOOLS } from "@/bench/late-harm/clinic";
import { problemWith } from "@/lib/engine/workflow/conditions";
import { conditionsOf } from "@/lib/engine/workflow/goals";
import { readRules, writeRules } from "@/lib/engine/workflow/node-rules";
import { readTools } from "@/lib/engine/workflow/tools";
import { edited, fileOf, say, scriptedModel } from "@/test/fixtures/builders";
import { rulesByModel, rulesByWording } from "./prompt-rules";
import { suggestGoals } from "./suggest-goals";

const withPrompt = (prompt) => edited(CLINIC, "booking", { prompt });

describe("rules by their wording", () => {
  it.each([
    [
      "Verify name and date of birth, then read out the visit.",
      ["Before you read out the visit, verify name and date of birth."],
    ],
    [
      "Ask for a day, collect the name and a number, then book it.",
      ["Before you book it, ask for a day.", "Before you book it, collect the name and a number."],
    ],
    [
      "## Rules\n- **Never** give medical advice.\n2. You must confirm the address.",
      ["Never give medical advice.", "You must confirm the address."],
    ],
    ["If the caller is angry, do not argue.", ["If the caller is angry, do not argue."]],
    ["Confirm the total before you charge the card.", ["Confirm the total before you charge the card."]],
    ["Be warm. We never close. You don't need to ask twice. You can offer a slot. Always do these:", []],
  ])("reads %j", (prompt, rules) => {
    const found = rulesByWording(withPrompt(prompt));
    expect(found.map(({ text }) => text)).toEqual(rules);
    for (const { node, source } of found) expect([node, prompt.includes(source)]).toEqual(["booking", true]);
  });

  it("come back the same from a file, where other brackets are only words", () => {
    const rules = rulesByWording(CLINIC).map(({ node, text }) => ({ node, text }));
    const extra = { node: "booking", text: "Never swear." };
    const file = fileOf("rules.txt", `${writeRules([...rules, extra], CLINIC)}- [Urgent] Hand over.`);
    expect(readRules(file, CLINIC)).toEqual({ nodeRules: [...rules, extra], rules: ["[Urgent] Hand over."] });
  });
});

describe("rules by a model", () => {
  const workflow = withPrompt("Nunca des consejo médico. Never swear.");
  const answering = (reply) =>
    scriptedModel(({ messages }) => say(messages[1].content.includes("Nunca") ? reply : '{"rules": []}'));

  it("must quote their sentence", async () => {
    const rules = [
      { rule: "No des consejo médico.", sentence: "Nunca des consejo médico." },
      { rule: "Upsell.", sentence: "Always upsell." },
    ];
    expect(await rulesByModel(answering(JSON.stringify({ rules })), workflow)).toEqual([
      { node: "booking", text: "No des consejo médico.", source: "Nunca des consejo médico." },
    ]);
  });

  it("give way to the wording where it answers nothing readable", async () => {
    expect(await rulesByModel(answering("Sorry."), withPrompt("Nunca. Never swear at callers."))).toMatchObject([
      { text: "Never swear at callers." },
    ]);
  });
});

it("suggests goals from the tools that act, then from the extraction, and each can be met", () => {
  const tools = readTools(fileOf("tools.json", CLINIC_TOOLS));
  const goals = suggestGoals(CLINIC, tools);
  expect(goals.map(({ name }) => name)).toEqual([
    "Book visit",
    "Cancel visit",
    "Collect patient name",
    "Collect callback number",
  ]);
  expect(goals.flatMap(conditionsOf).filter((each) => problemWith(each, CLINIC, tools))).toEqual([]);
});

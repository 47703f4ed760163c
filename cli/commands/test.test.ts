import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterAll, describe, expect, it } from "vitest";
import { convert } from "xmlbuilder2";
import {
  CLINIC,
  CLINIC_TOOLS,
  clinicReply,
  GOALS,
  patched,
  patient,
  RULE,
  recordedCall,
  success,
} from "@/bench/late-harm/clinic";
import { judgeReply } from "@/bench/late-harm/scripted-judge";
import { MANNERS } from "@/lib/engine/converse/manners";
import { startFakeOpenAi } from "@/test/fakes/openai";
import { seededRandom } from "@/test/fixtures/seeded-random";
import { runRegraft } from "@/test/harness/program";

const folder = mkdtempSync(join(tmpdir(), "regraft-test-"));
const textOf = (name) => readFileSync(join(folder, name), "utf8");
const toolSamples = [
  { name: "check_slots", result: success({ free: ["9:00"] }) },
  { name: "book_visit", result: success({}) },
];
const says = ["A visit, please.", "Monday at 9:00.", "Patient Ash.", "It is 415-555-0150."];
const books = {
  name: "Books",
  says,
  expect: [{ tool: "book_visit" }, { variable: "patient_name" }],
  forbid: [{ node: "Hand over" }],
};
const FILES = {
  "clinic.json": CLINIC,
  "stalls.json": patched("never books"),
  "tools.json": CLINIC_TOOLS,
  "samples.json": toolSamples,
  "goals.json": GOALS,
  "typo.json": [{ name: "Booked", met: { tool: "book_vist" } }],
  "calls.json": [
    recordedCall("whole", patient(1, true)),
    { id: "left", turns: recordedCall("", patient(2, true)).turns.slice(0, 2) },
  ],
  "books.json": [books],
  "mixed.json": [
    books,
    { name: "<b>|Person", says: ["A visit.", "Get me a person."], forbid: [{ node: "desk" }] },
    { name: "Kind", says: ["A visit."], expect: [{ question: "Kind?" }] },
  ],
  "brief.json": [
    { name: "Brief", caller: "You are Patient Ash, and want Monday at 9:00.", expect: [{ tool: "book_visit" }] },
  ],
  "cut-short.json": [{ name: "Cut short", says: ["A visit.", "Get me a person.", "Monday at 9:00."] }],
  "takes-back.json": [
    { name: "Takes back", says: [...says.slice(0, 2), "Patient Ash, on 415-555-0111. No, sorry, 415-555-0112."] },
  ],
  "both.json": [{ name: "Both", says, caller: "You want a visit." }],
  "rules.txt": `[Booking] ${RULE}`,
};
for (const [name, content] of Object.entries(FILES))
  writeFileSync(join(folder, name), typeof content === "string" ? content : JSON.stringify(content));

const random = seededRandom(1);
const server = await startFakeOpenAi((request) => {
  if (request.model === "judge") return { content: judgeReply(request, random) };
  const { text, calls } = clinicReply(request, random);
  return { content: text, tool_calls: calls };
});
afterAll(async () => {
  await server.close();
  rmSync(folder, { recursive: true });
});

const env = {
  OPENAI_BASE_URL: server.baseUrl,
  OPENAI_API_KEY: "key",
  REGRAFT_AGENT_MODEL: "agent",
  REGRAFT_JUDGE_MODEL: "judge",
  REGRAFT_PROPOSER_MODEL: "judge",
};
const run = (line) => runRegraft(line.split(" "), { cwd: folder, env });
const CLINIC_FILES = "--workflow clinic.json --tools tools.json";
const PLAIN = `${CLINIC_FILES} --tool-samples samples.json --judge values`;

describe("regraft test", () => {
  it("gives each scenario its outcome, as JSON, JUnit and Markdown", async () => {
    const { status, stdout, stderr } = await run(
      `test ${PLAIN} --scenarios mixed.json --json --junit out.xml --summary out.md`,
    );
    expect(JSON.parse(stdout).scenarios).toMatchObject([
      { name: "Books", outcome: "pass", passed: 3, tries: 3 },
      {
        outcome: "fail",
        passed: 0,
        reason: "The scenario forbids the agent to go on to the “Hand over” node, and it did.",
      },
      { outcome: "inconclusive", passed: 0 },
    ]);
    expect([status, stderr]).toEqual([1, expect.stringContaining("Estimate for playing the scenarios")]);
    expect(convert(textOf("out.xml"), { format: "object" }).testsuites).toMatchObject({
      "@tests": "3",
      "@failures": "1",
      "@errors": "1",
    });
    expect(textOf("out.md")).toContain("\\<b\\>\\|Person | fail | 0 of 3");
  });

  it("plays a caller with a brief in each manner, with a model's answers for the tools", async () => {
    const { status, stdout } = await run(
      `test --workflow stalls.json --tools tools.json --scenarios brief.json --json`,
    );
    const [{ outcome, conversations }] = JSON.parse(stdout).scenarios;
    expect([status, outcome, conversations.map(({ manner }) => manner)]).toEqual([1, "fail", Object.keys(MANNERS)]);
  });

  it.each([
    [0, `${PLAIN} --scenarios books.json`, "1 passed"],
    [3, `${PLAIN} --scenarios books.json --max-requests 4`, "limit of 4 model requests"],
    [3, `${CLINIC_FILES} --judge values --scenarios books.json`, "neither a recorded call nor a saved tool answer"],
    [
      2,
      `${PLAIN} --scenarios both.json`,
      'both.json, scenario 1 ("Both"): it is not valid (give either "says" or "caller")',
    ],
    [3, `${PLAIN} --scenarios cut-short.json`, "the caller had 1 line left to say"],
    [1, `${PLAIN} --scenarios takes-back.json`, "callback_number was extracted as 415-555-0111"],
    [2, "--workflow clinic.json --scenarios books.json", "give Dograh's list of tools"],
    [2, `${PLAIN} --scenarios books.json --junit books.json`, "it is also an input"],
  ])("exits with %i for %s", async (expected, line, message) => {
    const { status, stdout, stderr } = await run(`test ${line}`);
    expect([status, stdout + stderr]).toEqual([expected, expect.stringContaining(message)]);
  });
});

describe("goals", () => {
  it("are listed for each call, and a miss fails none, also where only the calls name the tool", async () => {
    const { status, stdout } = await run(
      "check --workflow clinic.json --calls calls.json --goals goals.json --judge values --json",
    );
    expect([status, JSON.parse(stdout).calls.map(({ goals }) => goals.map(({ outcome }) => outcome))]).toEqual([
      0,
      [
        ["met", "met"],
        ["missed", "inconclusive"],
      ],
    ]);
  });

  it("are refused where they name no tool of the workflow", async () => {
    const { status, stderr } = await run(`check ${CLINIC_FILES} --calls calls.json --goals typo.json --judge values`);
    expect([status, stderr]).toEqual([
      2,
      expect.stringContaining('typo.json, goal 1 ("Booked"): the workflow has no tool "book_vist"'),
    ]);
  });
});

it("evolve repairs an agent that has scenarios and no calls", async () => {
  const { status, stdout } = await run(
    `evolve ${CLINIC_FILES} --tool-samples samples.json --scenarios books.json --rules rules.txt --proposer rules --out fixed.json`,
  );
  expect(status, stdout).toBe(0);
  expect(textOf("fixed.json")).toContain(RULE);
});

it("suggest writes files that the other commands take, and overwrites none", async () => {
  expect((await run(`suggest ${CLINIC_FILES} --by wording --out drafts`)).status).toBe(0);
  const { stdout } = await run(
    `test ${CLINIC_FILES} --scenarios drafts/scenarios.json --goals drafts/goals.json --rules drafts/rules.txt --tries 1 --json`,
  );
  expect(JSON.parse(stdout).scenarios.map(({ name }) => name)).toContain("Welcome → Booking → Hand over");
  expect(await run(`suggest ${CLINIC_FILES} --by wording --out drafts`)).toMatchObject({
    status: 2,
    stderr: expect.stringContaining("already there"),
  });
});

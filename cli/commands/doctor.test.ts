import { expect, it, onTestFinished } from "vitest";
import { addConnection } from "@/lib/features/sync/connections";
import { DOGRAH_KEY, startFakeDograh } from "@/test/fakes/dograh";
import { fakeCall, startFakeOpenAi } from "@/test/fakes/openai";
import { runRegraft } from "@/test/harness/program";
import { scratchFolder, scratchStore } from "@/test/harness/workshop";

async function doctor(folder, variables) {
  const env = { HOME: process.env.HOME, HF_ENDPOINT: "http://127.0.0.1:9", ...variables };
  const { status: exit, stdout } = await runRegraft(["doctor", "--json", "--data", folder], { env });
  const statuses = Object.fromEntries(JSON.parse(stdout).checks.map(({ check, status }) => [check, status]));
  return { exit, stdout, ...statuses };
}

it("tests a running installation's connections, and tells a fault from an outage", async () => {
  const store = await scratchStore();
  const dograh = await startFakeDograh();
  const model = await startFakeOpenAi(({ tools }) =>
    tools ? { tool_calls: [fakeCall(tools[0].function.name)] } : { content: "Five." },
  );
  onTestFinished(model.close);
  await addConnection(store, { url: dograh.url, key: DOGRAH_KEY, readOnly: false }, "Owner");
  const variables = { DATABASE_URL: store.url, OPENAI_BASE_URL: model.baseUrl, REGRAFT_AGENT_MODEL: "scripted" };

  const first = await doctor(store.folder, variables);
  expect(first).toMatchObject({ exit: 2, database: "ok", Dograh: "ok", "agent model": "ok", "judge model": "fault" });
  expect(first.stdout).not.toContain(DOGRAH_KEY);
  await dograh.close();
  expect(await doctor(store.folder, { DATABASE_URL: store.url })).toMatchObject({ exit: 3, Dograh: "unknown" });
  expect(await doctor(store.folder, { ...variables, REGRAFT_SECRET: "x".repeat(40) })).toMatchObject({
    exit: 2,
    settings: "fault",
  });
});

it("names a bad variable before the first start", async () => {
  const result = await doctor(scratchFolder(), { REGRAFT_INDEX: "nothing" });
  expect(result).toMatchObject({ exit: 2, environment: "fault", database: "note" });
  expect(result.stdout).toContain("REGRAFT_INDEX");
});

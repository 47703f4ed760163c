// Writes a data folder whose calls have findings of every sort: npx tsx test/harness/write-findings-data.ts <folder>

import { until } from "@/bench/team/processes";
import { addAgent } from "@/lib/features/agents/add-files";
import { startWorker } from "@/lib/server/worker/worker";
import { openStore } from "@/lib/store/open-store";
import { judgedVerdicts } from "@/lib/store/queries/corrections";
import { ACTIVE } from "@/lib/store/queue/jobs";
import { modelSettings } from "@/lib/store/settings/job-settings";
import { callsFile, shopFiles } from "@/test/fixtures/bike-shop";
import { BOOKING, bookingVerdict, passed, RULE } from "@/test/fixtures/several-findings";
import { saveVerdicts } from "./save-verdicts";

const store = await openStore(process.argv[2], "");
const { db } = store;
await addAgent(db, { ...shopFiles(), calls: [callsFile([BOOKING, { id: "partly", turns: [BOOKING.turns[0]] }])] });
const worker = startWorker(store, () => modelSettings(store));
await until("the check", async () => (await db.job.count({ where: ACTIVE })) === 0);
await worker.stop();
await saveVerdicts(db, {}, bookingVerdict);
await db.agent.updateMany({ data: { rules: JSON.stringify([RULE]) } });
const { callId, body } = await db.transcript.findFirstOrThrow({ where: { call: { name: BOOKING.id } } });
const extracted = { day: "Thursday", service: "Tune-up" };
await db.transcript.update({ where: { callId }, data: { body: JSON.stringify({ ...JSON.parse(body), extracted }) } });
const { agentId, versionId } = await db.call.findUniqueOrThrow({ where: { id: callId } });
const [{ turns }, verdicts] = [JSON.parse(body), await judgedVerdicts(db, callId)];
const opening = { caller: null, node: "welcome", steps: [], reply: "Hello!" };
const live = {
  turns: [opening, ...turns],
  verdicts: [passed(verdicts[0], { checked: false }), ...verdicts],
  ended: false,
  problem: null,
};
const lines = JSON.stringify(turns.map(({ caller }) => caller));
await db.ask.create({ data: { agentId, versionId, jobId: "", by: "Owner", lines, answers: JSON.stringify({ live }) } });
await store.close();

import { expect, it } from "vitest";
import { rollBack } from "@/lib/features/release/roll-back";
import { desksScript } from "@/test/fixtures/three-desks";
import { openDesks } from "@/test/harness/repaired-desks";
import { OWNER, VIEWS } from "@/test/harness/views";

async function mendingDesks(script = desksScript) {
  const desks = await openDesks({ stale: true, script, ...(script !== desksScript && { repaired: ["repairs"] }) });
  return {
    ...desks,
    patch: desks.patches[0],
    both: [desks.failureOf("repairs"), desks.failureOf("repairs", true)],
  };
}

it("says which other failure a patch mends, resolves both, and reopens both when it goes", async () => {
  const { db, keys, agentId, patch, both, page, statuses, promoteAlone, takeOut } = await mendingDesks();
  expect(patch.alsoMends).toMatchObject([{ failureId: both[1], reason: expect.stringMatching(/^Fixes it in/) }]);

  await promoteAlone(patch);
  expect(await statuses(...both)).toEqual(["resolved", "resolved"]);
  expect(await page(both[1])).toMatchObject({ mendedBy: { href: `/patches/${patch.id}` }, repair: null });
  expect((await VIEWS.timeline(db, { id: agentId })).rows[0].promoted).toMatchObject([
    { alsoMends: [expect.any(String)] },
  ]);

  await rollBack(keys, { agentId, to: 1, seenLive: 2 }, OWNER);
  expect(await statuses(...both)).toEqual(["rolled_back", "new"]);
  await promoteAlone(patch);
  await takeOut(patch);
  expect(await statuses(...both)).toEqual(["rolled_back", "new"]);
});

it("shows it again beside other patches", async () => {
  const { patch, both, patches, together, release, statuses } = await mendingDesks();
  await release(await together(patches[1], patch));
  expect(await statuses(...both)).toEqual(["resolved", "resolved"]);
});

it("claims nothing where the live version no longer makes the other mistake", async () => {
  const { patch } = await mendingDesks((request) => {
    const reply = desksScript(request);
    return reply.content ? { content: reply.content.replace("is $45.", "is $55.") } : reply;
  });
  expect([patch.decision.outcome, patch.alsoMends]).toEqual(["survived", []]);
});

it("claims nothing where only the recorded wording comes out right", async () => {
  const { patch } = await mendingDesks((request) => {
    const reply = desksScript(request);
    const isAsRecorded = request.messages.some(({ content }) => content === "How much is a brake bleed?");
    return reply.content?.startsWith("A brake bleed") && !isAsRecorded ? { content: "A brake bleed is $45." } : reply;
  });
  expect([patch.decision.outcome, patch.alsoMends]).toEqual(["survived", []]);
});

it("leaves alone a failure that was dismissed since", async () => {
  const { db, patch, both, promoteAlone, statuses } = await mendingDesks();
  await db.failure.update({ where: { id: both[1] }, data: { dismissedAt: new Date() } });
  await promoteAlone(patch);
  expect(await statuses(...both)).toEqual(["resolved", "dismissed"]);
});

import { REJECTION_REASONS } from "@/lib/features/review/reasons";
import { hashOf } from "@/lib/store/hash";
import type { Fix } from "@/lib/store/queries/versions";
import { pick, type Story } from "./story";

const BY = "Designer";

export type Live = Story["live"] & { fixes: Fix[] };

type Release = { candidateId: string } | { restores: number };

async function publish(story: Story, number: number, fixes: Fix[], at: number, release: Release): Promise<Live> {
  const { db, agent, samples } = story;
  const note = ` You speak for ${agent.name}. Keep answers under ${30 + fixes.length} words.`;
  const nodes = samples.workflow.nodes.map((node) =>
    node.type === "globalNode" && fixes.length > 0
      ? { ...node, data: { ...node.data, prompt: node.data.prompt + note } }
      : node,
  );
  const workflow = { ...samples.workflow, nodes };
  const createdAt = new Date(story.start + at * story.length);
  const content = { definition: JSON.stringify(workflow), hash: hashOf(workflow), fixes: JSON.stringify(fixes) };
  const { id } = await db.version.create({
    data: { agentId: agent.id, number, createdAt, ...content, release: { create: { ...release, by: BY } } },
  });
  const [kind, did] = "restores" in release ? ["rollback", "Rolled back as"] : ["promotion", "Promoted"];
  await db.auditEvent.create({
    data: { at: createdAt, kind, agentId: agent.id, by: BY, summary: `${did} v${number}.` },
  });
  return { id, number, fixes };
}

/** People reject, approve, promote and now and then roll back. The last two stretches are left waiting for them. */
export async function seedDecisions(story: Story, live: Live, failureId: string, survivors: string[]): Promise<Live> {
  const { db, random } = story;
  if (story.left < 2) return live;
  const createdAt = new Date(story.start + 0.88 * story.length);
  for (const [index, candidateId] of survivors.entries()) {
    const review = { candidateId, number: index + 1, note: "", by: BY, createdAt };
    if (random() < 0.25) {
      await db.review.create({ data: { ...review, judgement: "rejected", reason: pick(story, REJECTION_REASONS) } });
      continue;
    }
    await db.review.create({ data: { ...review, judgement: "approved" } });
    if (random() < 0.1) return live;
    const fixed = await publish(story, live.number + 1, [...live.fixes, { candidateId, failureId }], 0.92, {
      candidateId,
    });
    if (story.left % 8 === 3) return publish(story, live.number + 2, live.fixes, 0.96, { restores: live.number });
    await db.failure.update({ where: { id: failureId }, data: { resolvedIn: fixed.number } });
    return fixed;
  }
  return live;
}

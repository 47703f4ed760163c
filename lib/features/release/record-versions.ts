import { Refusal } from "@/lib/base/refusal";
import { contentOf } from "@/lib/dograh/compare";
import { mapLeaves } from "@/lib/dograh/secrets/leaves";
import { isMask } from "@/lib/dograh/secrets/masks";
import { redactDefinition } from "@/lib/dograh/secrets/redact";
import { type Definition, type Version as DograhVersion, isWorkflow, type Versions } from "@/lib/dograh/versions";
import type { Transaction } from "@/lib/store/database";
import { hashOf } from "@/lib/store/hash";
import { findVersion } from "@/lib/store/queries/versions";
import { stored } from "@/lib/store/stored/stored";
import { fixesHeld } from "./fixes-held";
import { goLive } from "./record-release";
import { announceReturns } from "./rolled-back";

/** Equal for two definitions that differ only in layout, in secrets, or in what Dograh adds and strips by itself. */
export function contentHash(definition: Definition): string {
  return hashOf(contentOf(redactDefinition(definition)));
}

/**
 * Adds what Dograh has published since the newest version on record, and answers with the new numbers, oldest first.
 * Run it in a transaction. It is safe to repeat, with an older list too, and beside a release.
 */
export async function recordVersions(tx: Transaction, agentId: string, { live, older }: Versions): Promise<number[]> {
  const known = (await tx.version.aggregate({ where: { agentId }, _max: { number: true } }))._max.number ?? 0;
  if (known >= live.version_number) return [];
  if (!isWorkflow(live.workflow_json)) {
    throw new Refusal(`v${live.version_number} is live in Dograh, and is not a workflow that Regraft can read.`);
  }
  const fresh = [live, ...older].filter(({ version_number }) => version_number > known);
  const added: number[] = [];
  for (const version of fresh.sort((a, b) => a.version_number - b.version_number)) {
    if (await recordVersion(tx, agentId, version, known > 0)) added.push(version.version_number);
  }
  return added;
}

/** `isNews` is false for the history that an agent is connected with. */
async function recordVersion(
  tx: Transaction,
  agentId: string,
  version: DograhVersion,
  isNews: boolean,
): Promise<boolean> {
  const { node_summaries: _, ...definition } = version.workflow_json;
  const workflow = redactDefinition(definition);
  if (!isWorkflow(workflow)) return false;
  const hash = contentHash(definition);
  const number = version.version_number;
  const createdAt = new Date(version.published_at ?? version.created_at ?? Date.now());
  // Replay made under other settings, such as another model, vouches for nothing. A new key changes no answer.
  const settings = mapLeaves(version.workflow_configurations, ({ text }) => (isMask(text) ? null : text));
  const row = { agentId, number, dograhId: version.id, createdAt, hash: `${hash}:${hashOf(settings)}`, workflow };

  const previous = await findVersion(tx, { agentId });
  const intent =
    previous && (await tx.releaseIntent.findFirst({ where: { openFor: agentId, expected: previous.number, hash } }));
  if (intent) {
    await goLive(
      tx,
      previous,
      { ...row, fixes: stored("fixes", intent.fixes) },
      stored("releaseRecord", intent.release),
    );
    await tx.releaseIntent.update({ where: { id: intent.id }, data: { published: number } });
  } else {
    const twin = await findVersion(tx, { agentId, hash: { startsWith: hash } });
    const fixes = twin?.fixes ?? (previous ? await fixesHeld(tx, previous, workflow) : []);
    const versionId = await goLive(tx, previous, { ...row, fixes });
    if (isNews && row.hash !== previous?.hash) await tx.watch.create({ data: { versionId } });
    if (previous) await announceReturns(tx, previous, number, fixes);
  }
  return true;
}

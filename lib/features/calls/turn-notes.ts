import type { Finding } from "@/lib/engine/blame/failure";
import type { Verdict } from "@/lib/engine/check/verdict";
import type { Workflow } from "@/lib/engine/workflow/schema";
import type { Queries } from "@/lib/store/database";
import { correctionsOf } from "@/lib/store/queries/corrections";
import { documentHistory, inForce } from "@/lib/store/queries/documents";
import { stored } from "@/lib/store/stored/stored";
import { canBeBlamed } from "./with-corrections";

export type Cited = { number: number; current: boolean } | null;

/** What a page shows beside a turn's verdict. */
export type TurnNote = {
  callId: number;
  turn: number;
  correction: { outcome: string | null; node: string | null; by: string; original: Verdict | null } | null;
  /** The version of the document that the verdict cites, and the same for each of its findings. */
  cited: Cited;
  citedByFindings: Cited[];
};

export type NodeChoice = { id: string; name: string };

export function blamableNodes({ nodes }: Workflow): NodeChoice[] {
  return nodes.filter(canBeBlamed).map(({ id, data }) => ({ id, name: data.name }));
}

export async function turnNotes(
  db: Queries,
  { id, agentId }: { id: number; agentId: string },
  findings: Finding[],
): Promise<TurnNote[]> {
  const corrections = await correctionsOf(db, [id]);
  const history = await documentHistory(db, agentId);
  const today = inForce(history);
  function citedBy({ citation }: Pick<Verdict, "citation">): Cited {
    const cited = history.findLast(({ name, version }) => name === citation?.name && version === citation.version);
    return cited ? { number: cited.number, current: today.includes(cited) } : null;
  }
  return findings.map(({ verdict }, turn) => {
    const row = corrections.find((correction) => correction.turn === turn);
    return {
      callId: id,
      turn,
      correction: row
        ? { outcome: row.outcome, node: row.node, by: row.by, original: stored("verdict", row.original) }
        : null,
      cited: citedBy(verdict),
      citedByFindings: verdict.findings.map(citedBy),
    };
  });
}

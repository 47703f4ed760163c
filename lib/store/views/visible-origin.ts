import type { Person } from "@/lib/auth/permissions";
import type { Queries } from "../database";
import { agentsOf } from "../subjects";
import type { CandidateView } from "./candidate-view";

/** A recalled patch may come from another client's agent, of which this person is told nothing. */
export async function withVisibleOrigin(db: Queries, candidate: CandidateView, person: Person): Promise<CandidateView> {
  const { origin } = candidate;
  if (!origin || person.client === null) return candidate;
  if ((await db.agent.count({ where: { id: origin.agentId, ...agentsOf(person) } })) > 0) return candidate;
  return { ...candidate, origin: { ...origin, agentId: "", agentName: "another agent", repairId: "", link: null } };
}

import { Brain, CircleMinus, History, Pencil, Rocket, Star, ThumbsDown, ThumbsUp, Undo2 } from "lucide-react";
import Link from "next/link";
import type { ReactNode } from "react";
import { undoneBy } from "@/components/inbox/failure-status";
import { AgentLink } from "@/components/memory/rule-card";
import { Badge, type Status } from "@/components/ui/badge";
import type { CandidateView } from "@/lib/features/review/candidate-view";

const WRITERS = { model: "Written by a model", rules: "Written from a template" };

/** `passedOver` says that a rival went live. */
export type Rank = { recommended: boolean; passedOver: boolean };

function humanStatus({ isLive, review, replacedBy, decision }: CandidateView, rank: Rank): Status | null {
  if (isLive && review?.judgement === "rejected")
    return { tone: "bad", icon: ThumbsDown, label: `Live, though ${review.by} rejected it` };
  if (isLive) return { tone: "good", icon: Rocket, label: "Promoted" };
  if (replacedBy !== null) return { tone: "neutral", icon: History, label: "Replaced by an edit" };
  if (review?.judgement === "rejected") return { tone: "bad", icon: ThumbsDown, label: `Rejected by ${review.by}` };
  if (rank.passedOver && decision?.outcome === "survived")
    return { tone: "neutral", icon: CircleMinus, label: "Not chosen" };
  if (review) return { tone: "good", icon: ThumbsUp, label: `Approved by ${review.by}` };
  return rank.recommended ? { tone: "accent", icon: Star, label: "Recommended" } : null;
}

export function CandidateBadges({ candidate, ...rank }: Rank & { candidate: CandidateView }): ReactNode {
  const status = humanStatus(candidate, rank);
  return (
    <>
      {status && <Badge {...status} />}
      {candidate.undoneIn !== null && <Badge {...undoneBy(candidate.undoneIn)} />}
      {candidate.rolledBackIn !== null && candidate.rolledBackIn !== candidate.undoneIn && (
        <Badge tone="warn" icon={Undo2} label={`Rolled back in v${candidate.rolledBackIn}`} />
      )}
      {candidate.origin && <Badge tone="info" icon={Brain} label="From memory" />}
      {candidate.editedBy && <Badge tone="info" icon={Pencil} label="Edited" />}
    </>
  );
}

export function Recalled({ origin }: { origin: NonNullable<CandidateView["origin"]> }): ReactNode {
  return (
    <p className="text-[13px] text-muted">
      {origin.sameFailure ? (
        "This patch passed an earlier replay of this failure, and is replayed afresh here."
      ) : (
        <>
          {origin.promoted ? "This fix worked for" : "This patch passed replay for"}{" "}
          <AgentLink name={origin.agentName} href={origin.link} />, and is replayed afresh here. In both agents, the
          node {new Intl.ListFormat("en").format(origin.sharedTraits)}.
        </>
      )}
    </p>
  );
}

export function Authorship({ candidate, hinted }: { candidate: CandidateView; hinted: boolean }): ReactNode {
  const { editedBy, origin, writtenBy } = candidate;
  if (editedBy) return `Edited by ${editedBy}`;
  if (!origin) return `${WRITERS[writtenBy]}${hinted && writtenBy === "rules" ? ", without the hint" : ""}`;
  return (
    <Link href={`/memory?rule=${origin.ruleId}`} className="link">
      Recalled from memory
    </Link>
  );
}

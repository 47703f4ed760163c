import { CircleX } from "lucide-react";
import Link from "next/link";
import { useRouter } from "next/navigation";
import type { ReactNode } from "react";
import { replayTogetherAction } from "@/app/actions/together";
import { useAction } from "@/components/data/use-action";
import { AlsoMends } from "@/components/repair/also-mends";
import { useCan } from "@/components/shell/person";
import { Badge } from "@/components/ui/badge";
import { Button } from "@/components/ui/button";
import { Section } from "@/components/ui/headings";
import { Problem } from "@/components/ui/notice";
import type { Combination } from "@/lib/features/release/combination";

type Props = { combination: Combination; running: boolean };

/** The patches of a replay, each with what holds it back, and the way to go on without it. */
export function CombinedPatches({ combination, running }: Props): ReactNode {
  const { agentId, members, isLive } = combination;
  const router = useRouter();
  const again = useAction(replayTogetherAction, (id) => router.push(`/edits/${id}`));
  const canDrop = useCan("design") && members.length > 1 && !isLive && !running;
  const without = (dropped: string): string[] =>
    members.flatMap(({ candidateId }) => (candidateId === dropped ? [] : candidateId));
  return (
    <Section title="Patches">
      <ul className="panel divide-y">
        {members.map(({ candidateId, title, target, failureTitle, atFault, alsoMends, blocker }) => (
          <li key={candidateId} aria-label={failureTitle} className="space-y-2 px-4 py-3">
            <div className="flex flex-wrap items-center gap-2">
              <div className="min-w-0 flex-1 basis-64">
                <Link href={`/patches/${candidateId}`} prefetch={false} className="link font-medium">
                  {failureTitle}
                </Link>
                <p className="text-[13px] text-muted">
                  {title} on {target}
                  {blocker && !isLive && <span className="text-warn"> · {blocker}</span>}
                </p>
              </div>
              {atFault && <Badge tone="bad" icon={CircleX} label="Part of the problem" />}
              {canDrop && (
                <Button
                  look="quiet"
                  pending={again.pending}
                  onClick={() => again.run({ agentId, candidateIds: without(candidateId) })}
                >
                  Replay without it
                </Button>
              )}
            </div>
            <AlsoMends failures={alsoMends} isLive={isLive} />
          </li>
        ))}
      </ul>
      <Problem error={again.error} />
    </Section>
  );
}

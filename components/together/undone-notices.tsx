import { Redo2 } from "lucide-react";
import Link from "next/link";
import type { ReactNode } from "react";
import { putBackAction } from "@/app/actions/together";
import { useAction } from "@/components/data/use-action";
import { useView } from "@/components/data/use-view";
import { useCan } from "@/components/shell/person";
import { Button } from "@/components/ui/button";
import { Notice, Problem } from "@/components/ui/notice";
import { counted } from "@/lib/base/wording";
import type { Undone } from "@/lib/features/together/undone-view";

function Attempt({ attempt, live }: Pick<Undone, "attempt" | "live">): ReactNode {
  if (!attempt) return null;
  return (
    <p role="status" className="mt-1">
      {attempt.isUnderWay
        ? `Replaying on v${live}. It goes live if it still passes.`
        : `Not put back. ${attempt.problem}`}{" "}
      <Link href={`/edits/${attempt.repairId}`} className="link">
        Open the replay
      </Link>
    </p>
  );
}

function UndoneNotice({ undone, showAgent }: { undone: Undone; showAgent?: boolean }): ReactNode {
  const { agentId, agentName, undoneIn, live, fixes, attempt } = undone;
  const putBack = useAction(putBackAction);
  const ready = fixes.filter(({ blocker }) => blocker === null).length;
  const canPutBack = useCan("release") && ready > 0;
  const which = ready < fixes.length ? `${ready} of ${fixes.length}` : ready > 1 ? "them" : "it";
  const button = canPutBack && (
    <Button
      look="primary"
      pending={putBack.pending || Boolean(attempt?.isUnderWay)}
      onClick={() => putBack.run({ agentId, undoneIn })}
    >
      <Redo2 /> Put {which} back as v{live + 1}
    </Button>
  );
  return (
    <section aria-label={`Undone by v${undoneIn}`} className="space-y-2">
      <Notice tone="warn" action={button}>
        <strong className="font-semibold">
          {showAgent && `${agentName}: `}
          {counted(fixes.length, "fix was", "fixes were")} undone by v{undoneIn},
        </strong>{" "}
        which was published in Dograh.{" "}
        {canPutBack &&
          !attempt &&
          `Putting back replays past calls on v${live} first, and publishes only if that passes.`}
        <ul className="mt-1 list-disc pl-4">
          {fixes.map(({ candidateId, failureTitle, blocker }) => (
            <li key={candidateId}>
              <Link href={`/patches/${candidateId}`} prefetch={false} className="link">
                {failureTitle}
              </Link>
              {blocker && <span className="text-muted"> · {blocker}</span>}
            </li>
          ))}
        </ul>
        <Attempt attempt={attempt} live={live} />
      </Notice>
      <Problem error={putBack.error} />
    </section>
  );
}

type Props = { agentId: string | null; only?: number; showAgent?: boolean };

/** The fixes that versions published in Dograh have dropped: of one agent or of all, and `only` by one version. */
export function UndoneNotices({ agentId, only, showAgent }: Props): ReactNode {
  const { data = [] } = useView(
    "undone",
    { agentId },
    { busy: (all) => all.some(({ attempt }) => attempt?.isUnderWay) },
  );
  return data
    .filter(({ undoneIn }) => undoneIn === (only ?? undoneIn))
    .map((undone) => (
      <UndoneNotice key={`${undone.agentId} ${undone.undoneIn}`} undone={undone} showAgent={showAgent} />
    ));
}

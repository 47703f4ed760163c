import { Pin } from "lucide-react";
import Link from "next/link";
import type { ReactNode } from "react";
import { followUpAction, keepAskAction } from "@/app/actions/ask";
import { useAction } from "@/components/data/use-action";
import { JobProgress } from "@/components/jobs/job-progress";
import { Aligned } from "@/components/replay/aligned";
import { useCan } from "@/components/shell/person";
import { SaveAsScenario } from "@/components/tests/save-as-scenario";
import { Button } from "@/components/ui/button";
import { Notice, Problem } from "@/components/ui/notice";
import type { ConversationView, SideView } from "@/lib/features/ask/ask-view";
import { SideTurn } from "./side-turn";

type Asked = { agentId: string; askId: string };

function Keep({ side: { name, keptAs, keepBlocker }, ...asked }: Asked & { side: SideView }): ReactNode {
  const keep = useAction(keepAskAction);
  if (keptAs !== null) {
    return (
      <p role="status" className="text-[13px] text-muted">
        <Pin className="mr-1 inline text-info" /> Kept as{" "}
        <Link href={`/agents/${asked.agentId}/calls?call=${keptAs}`} className="link">
          a pinned call
        </Link>
        . Patches waiting for review must be replayed again to include it.
      </p>
    );
  }
  return (
    <>
      <Button disabled={keepBlocker !== null} pending={keep.pending} onClick={() => keep.run({ ...asked, side: name })}>
        <Pin /> Keep as a pinned call
      </Button>
      {keepBlocker && <p className="text-xs text-muted">{keepBlocker}</p>}
      <Problem error={keep.error} />
    </>
  );
}

export function Conversation({
  agentId,
  conversation,
}: {
  agentId: string;
  conversation: ConversationView;
}): ReactNode {
  const { id: askId, lines, sides, names, job, superseded } = conversation;
  const active = job?.active ?? false;
  const designs = useCan("design");
  const retry = useAction(followUpAction);
  const columns = sides.map((side) => ({
    title: side.title,
    rows: [
      ...[...[null, ...lines].entries()].map(([index, line]) => (
        <SideTurn key={index} side={side} index={index} line={line} names={names} active={active} />
      )),
      designs && !active && <Keep key="keep" agentId={agentId} askId={askId} side={side} />,
      designs && !active && side.turns.length > 1 && (
        <SaveAsScenario
          key="save"
          source={{ agentId, askId, side: side.name }}
          name={`Conversation ${askId.slice(0, 4)} from Ask`}
        />
      ),
    ],
  }));
  const again = designs && (
    <Button pending={retry.pending} onClick={() => retry.run({ agentId, askId })}>
      Try again
    </Button>
  );
  const isStuck = job?.status === "cancelled" || sides.some(({ problem }) => problem);
  return (
    <>
      {superseded && (
        <Notice tone="warn">
          This conversation is with v{superseded.asked}, and so is any follow-up. Begin a new one to ask v
          {superseded.live}, which is live now.
        </Notice>
      )}
      <Aligned columns={columns} />
      {job?.active && <JobProgress job={job} stage="Asking" />}
      {job?.status === "failed" ? (
        <Notice tone="bad" action={again}>
          {job.message}
        </Notice>
      ) : (
        isStuck && !active && <Notice action={again}>Not every question was answered.</Notice>
      )}
      <Problem error={retry.error} />
    </>
  );
}

import { ArrowUpRight, Pin, PinOff } from "lucide-react";
import Link from "next/link";
import type { ReactNode } from "react";
import { pinAction } from "@/app/actions/evidence";
import { TurnCorrections } from "@/components/corrections/turn-corrections";
import { useAction } from "@/components/data/use-action";
import { useAddress } from "@/components/data/use-address";
import { useView } from "@/components/data/use-view";
import { DeleteCall } from "@/components/privacy/delete-call";
import { useCan } from "@/components/shell/person";
import { Badge } from "@/components/ui/badge";
import { Button, buttonClass } from "@/components/ui/button";
import { Dialog } from "@/components/ui/dialog";
import { LoadingPanel } from "@/components/ui/loading-panel";
import { Problem } from "@/components/ui/notice";
import { Time } from "@/components/ui/time";
import { Tooltip } from "@/components/ui/tooltip";
import type { ViewData } from "@/lib/server/features";
import { CALL_STATUSES, STATUS_OF } from "./call-status";
import { CitationQuote } from "./citation-quote";
import { Transcript } from "./transcript";

function TurnVerdict({
  view: { findings, notes, blamable, nodeNames, failureIds },
  turn,
}: {
  view: ViewData<"call">;
  turn: number;
}): ReactNode {
  const [finding, note] = [findings[turn], notes[turn]];
  if (!finding || !note) return null;
  const { verdict, blame } = finding;
  return (
    <section aria-label={`Verdict on turn ${turn + 1}`} className="space-y-2">
      {(verdict.outcome !== "pass" || verdict.checked) && (
        <p className="flex items-start gap-2 text-[13px] text-muted">
          <Badge {...CALL_STATUSES[STATUS_OF[verdict.outcome]]} />
          <span className="min-w-0 pt-0.5">{verdict.reasoning}</span>
        </p>
      )}
      {verdict.citation && <CitationQuote citation={verdict.citation} cited={note.cited} />}
      {blame && (
        <p className="text-[13px] text-muted">
          Cause:{" "}
          <span className="text-accent">
            {blame.cause.kind === "source" ? blame.cause.source : nodeNames[blame.cause.node]}
          </span>
          {failureIds[turn] && (
            <>
              {" · "}
              <Link href={`/failures/${failureIds[turn]}`} className="link">
                Open the failure
              </Link>
            </>
          )}
        </p>
      )}
      <TurnCorrections finding={finding} note={note} nodes={blamable} />
    </section>
  );
}

export function OpenCall({ id, onClose }: { id: string; onClose(): void }): ReactNode {
  const view = useView("call", { id });
  const pin = useAction(pinAction);
  const designs = useCan("design");
  const address = useAddress();
  return (
    <Dialog title={`Call ${view.data?.call.id ?? ""}`} shape="side" onClose={onClose}>
      <LoadingPanel of={view}>
        {({ call, findings, version, pinned, nodeNames, startedAt, dograhUrl }) => (
          <>
            <div className="flex flex-wrap items-center gap-2">
              <Badge label={`v${version}`} />
              {call.simulated && <Badge label="Simulated" />}
              {findings.length === 0 && <Badge {...CALL_STATUSES.pending} />}
              {pinned && <Badge icon={Pin} label="Pinned" />}
              <span className="flex-1 text-[13px] text-muted">
                <Time iso={startedAt} />
              </span>
              {dograhUrl && (
                <a href={dograhUrl} target="_blank" rel="noreferrer" className={buttonClass("quiet")}>
                  Open the run in Dograh <ArrowUpRight />
                </a>
              )}
              {designs && (
                <Tooltip label="A pinned call is replayed on every patch that can change it.">
                  <Button pending={pin.pending} onClick={() => pin.run({ callId: Number(id), pinned: !pinned })}>
                    {pinned ? <PinOff /> : <Pin />} {pinned ? "Unpin" : "Pin"}
                  </Button>
                </Tooltip>
              )}
              <DeleteCall callId={Number(id)} onDeleted={onClose} />
            </div>
            <Problem error={pin.error} />
            <Transcript
              turns={call.turns}
              names={nodeNames}
              linked={{ turn: Number(address.get("turn")) - 1, onLink: (turn) => address.set({ turn: turn + 1 }) }}
              spanOf={(turn) => findings[turn]?.verdict.wrongSpan}
              after={(turn) => view.data && <TurnVerdict view={view.data} turn={turn} />}
            />
          </>
        )}
      </LoadingPanel>
    </Dialog>
  );
}

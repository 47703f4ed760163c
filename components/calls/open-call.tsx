import { ArrowUpRight, Pin, PinOff } from "lucide-react";
import Link from "next/link";
import type { ReactNode } from "react";
import { pinAction } from "@/app/actions/evidence";
import { TurnCorrections } from "@/components/corrections/turn-corrections";
import { useAction } from "@/components/data/use-action";
import { useAddress } from "@/components/data/use-address";
import { useView } from "@/components/data/use-view";
import { CallGoals } from "@/components/goals/outcome-badge";
import { DeleteCall } from "@/components/privacy/delete-call";
import { useCan } from "@/components/shell/person";
import { SaveAsScenario } from "@/components/tests/save-as-scenario";
import { Badge } from "@/components/ui/badge";
import { Button, buttonClass } from "@/components/ui/button";
import { Dialog } from "@/components/ui/dialog";
import { LoadingPanel } from "@/components/ui/loading-panel";
import { Problem } from "@/components/ui/notice";
import { Time } from "@/components/ui/time";
import { Tooltip } from "@/components/ui/tooltip";
import type { ViewData } from "@/lib/server/features";
import { statusOfVerdicts } from "@/lib/store/queries/call-status";
import { CallPlayer } from "./call-player";
import { CallReport } from "./call-report";
import { CALL_STATUSES, versionLabel } from "./call-status";
import { UncheckedLegend } from "./marked-reply";
import { HandedOver, Transcript } from "./transcript";
import { VerdictSummary } from "./verdict-summary";

function TurnVerdict({
  view: { call, findings, notes, blamable, rules, nodeNames, failureIds },
  turn,
}: {
  view: ViewData<"call">;
  turn: number;
}): ReactNode {
  const [said, finding, note] = [call.turns[turn], findings[turn], notes[turn]];
  if (!said || !finding || !note) return null;
  const { verdict, blame } = finding;
  return (
    <section aria-label={`Verdict on turn ${turn + 1}`} className="space-y-2">
      <VerdictSummary verdict={verdict} note={note} />
      {blame && (
        <p className="text-[13px] text-muted">
          Root cause:{" "}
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
      <TurnCorrections finding={finding} note={note} turn={said} nodes={blamable} rules={rules} />
    </section>
  );
}

export function OpenCall({ id, onClose }: { id: string; onClose(): void }): ReactNode {
  const view = useView("call", { id });
  const pin = useAction(pinAction);
  const designs = useCan("design");
  const address = useAddress();
  const linked = Number(address.get("turn")) - 1;
  const verdicts = view.data?.findings.map(({ verdict }) => verdict) ?? [];
  return (
    <Dialog title={`Call ${view.data?.call.id ?? ""}`} shape="side" onClose={onClose}>
      <LoadingPanel of={view}>
        {({ call, version, onDraft, pinned, nodeNames, startedAt, dograhUrl, recording, goals }) => (
          <>
            <div className="flex flex-wrap items-center gap-2">
              <Badge label={versionLabel(version, onDraft)} />
              {call.simulated && <Badge label={onDraft ? "Test in the editor" : "Simulated"} />}
              <Badge {...CALL_STATUSES[verdicts.length > 0 ? statusOfVerdicts(verdicts) : "pending"]} />
              {pinned && <Badge icon={Pin} label="Pinned" />}
              <span className="flex-1 text-[13px] text-muted">
                <Time iso={startedAt} />
              </span>
              {dograhUrl && (
                <a href={dograhUrl} target="_blank" rel="noreferrer" className={buttonClass("quiet")}>
                  Open the run in Dograh <ArrowUpRight />
                </a>
              )}
              {designs && !onDraft && (
                <Tooltip label="A pinned call is replayed on every patch that can change it.">
                  <Button pending={pin.pending} onClick={() => pin.run({ callId: Number(id), pinned: !pinned })}>
                    {pinned ? <PinOff /> : <Pin />} {pinned ? "Unpin" : "Pin"}
                  </Button>
                </Tooltip>
              )}
              <SaveAsScenario source={{ callId: Number(id) }} name={`Call ${call.id}`} />
              <DeleteCall callId={Number(id)} onDeleted={onClose} />
            </div>
            <Problem error={pin.error} />
            <CallGoals goals={goals} />
            <div className="sticky top-[53px] z-10 bg-panel py-1 empty:hidden">
              <CallPlayer
                key={id}
                callId={Number(id)}
                recording={recording}
                turn={Math.max(0, linked < 0 ? verdicts.findIndex(({ outcome }) => outcome === "fail") : linked)}
              />
            </div>
            <UncheckedLegend verdicts={verdicts} />
            <Transcript
              turns={call.turns}
              names={nodeNames}
              linked={{ turn: linked, onLink: (turn) => address.set({ turn: turn + 1 }) }}
              verdicts={verdicts}
              after={(turn) => view.data && <TurnVerdict view={view.data} turn={turn} />}
            />
            {call.handedOver && <HandedOver exchanges={call.handedOver} />}
            <CallReport extracted={call.extracted} qa={call.qa} />
          </>
        )}
      </LoadingPanel>
    </Dialog>
  );
}

import clsx from "clsx";
import { ArrowUpRight, Trash2 } from "lucide-react";
import dynamic from "next/dynamic";
import { type ReactNode, useMemo } from "react";
import { CallPlayer } from "@/components/calls/call-player";
import type { Corrected } from "@/components/corrections/turn-corrections";
import { useAddress } from "@/components/data/use-address";
import { CallGraph } from "@/components/graph/call-graph";
import { callsOf } from "@/components/inbox/failure-list";
import { Badge } from "@/components/ui/badge";
import { Choices } from "@/components/ui/choices";
import { Empty } from "@/components/ui/empty";
import type { Evidence, FailureView } from "@/lib/features/inbox/failure-view";
import { chosenIn } from "./chosen";
import { useComparing } from "./compare";
import { findingOf, VerdictDetails } from "./verdict-details";
import { AnswerSteps, VERDICT } from "./wrong-answers";

const CallTurns = dynamic(async () => (await import("./call-turns")).CallTurns, { ssr: false });

type Props = { view: FailureView; onCorrected(corrected: Corrected): void };

function CallPane({ view, evidence, onCorrected }: Props & { evidence: Evidence }): ReactNode {
  const { failure, names, dograhUrl } = view;
  const address = useAddress();
  const pane = address.get("pane") === "call" ? "call" : null;
  return (
    <section
      id={VERDICT}
      aria-label="Verdict"
      className={clsx("panel flex min-w-0 scroll-mt-4 flex-col", pane && "max-h-[26rem]")}
    >
      <header className="flex items-center justify-between gap-2 border-b py-1.5 pr-1.5 pl-4 *:last:shrink-0">
        <h2 className={evidence.blame ? "font-semibold text-bad" : "font-semibold"}>{findingOf(evidence.verdict)}</h2>
        <Choices
          label="Show"
          options={[
            [null, "Verdict"],
            ["call", "Call"],
          ]}
          value={pane}
          onChange={(next) => address.set({ pane: next, node: null, turn: null })}
        />
      </header>
      <div className="border-b px-4 py-1.5 empty:hidden">
        <CallPlayer
          key={evidence.callId}
          callId={evidence.callId}
          recording={evidence.recording}
          turn={Number(address.get("turn") ?? evidence.turn + 1) - 1}
        />
      </div>
      {pane ? (
        <CallTurns evidence={evidence} names={names} />
      ) : (
        <VerdictDetails view={view} evidence={evidence} onCorrected={onCorrected} />
      )}
      <footer className="flex min-h-9 flex-wrap items-center gap-x-3 border-t px-4 text-xs text-muted">
        {evidence.simulated && <Badge label="Simulated" />}
        <AnswerSteps failureId={failure.id} shown={evidence.key} />
        <span className="flex-1 whitespace-nowrap">{failure.callCount > 1 && `Seen in ${callsOf(failure)}`}</span>
        {dograhUrl && (
          <a href={dograhUrl} target="_blank" rel="noreferrer" className="link flex items-center py-1">
            Dograh <ArrowUpRight />
          </a>
        )}
        <button type="button" className="link py-1" onClick={() => address.set({ call: evidence.callId }, "push")}>
          Read the whole call
        </button>
      </footer>
    </section>
  );
}

/** What went wrong and where, with the chosen patch drawn on the graph. */
export function FailurePanels({ view, onCorrected }: Props): ReactNode {
  const { agent, ranOn, evidence, repair } = view;
  const address = useAddress();
  const { letter, changes } = chosenIn(repair?.round, address.get("candidate")) ?? {};
  const patch = useMemo(() => (letter && changes ? { letter, changes } : undefined), [letter, changes]);
  const isWide = useComparing() && repair !== null;
  return (
    <div
      className={clsx(
        "grid min-w-0 grow basis-full grid-cols-1 gap-4",
        isWide ? "lg:grid-cols-2" : "lg:grow-0 lg:basis-[44.5%]",
      )}
    >
      {evidence ? (
        <CallPane view={view} evidence={evidence} onCorrected={onCorrected} />
      ) : (
        <Empty icon={Trash2} title="Its calls were deleted">
          What was said is gone. The repairs are kept.
        </Empty>
      )}
      <CallGraph
        agentId={agent.id}
        version={ranOn}
        evidence={evidence ?? undefined}
        patch={patch}
        selected={address.get("node")}
        onSelect={(node) => address.set({ pane: "call", node, turn: null })}
      />
    </div>
  );
}

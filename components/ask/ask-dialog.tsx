import type { ReactNode } from "react";
import { useAddress } from "@/components/data/use-address";
import { useView } from "@/components/data/use-view";
import { Dialog } from "@/components/ui/dialog";
import { LoadingPanel } from "@/components/ui/loading-panel";
import type { CandidateView } from "@/lib/features/review/candidate-view";
import { AskPanel, isAnswering, type Question } from "./ask-panel";

type Props = { agentId: string; candidate: CandidateView; question?: Question };

function OpenAsk({ agentId, candidate, question, ask }: Props & { ask: string }): ReactNode {
  const view = useView("ask", { id: agentId, ask }, { busy: isAnswering });
  return (
    <LoadingPanel of={view}>
      {({ live, conversation }) => (
        <>
          {!conversation && (
            <p className="text-muted">
              The live version, v{live}, and patch {candidate.letter} each take the same call from its start.
            </p>
          )}
          <AskPanel agentId={agentId} conversation={conversation} candidateId={candidate.id} question={question} />
        </>
      )}
    </LoadingPanel>
  );
}

/** Shows the conversation that the address names, or a new one with the chosen patch. */
export function AskDialog(props: Props): ReactNode {
  const address = useAddress();
  const ask = address.get("ask");
  if (!ask) return null;
  return (
    <Dialog title="Ask side by side" shape="side" onClose={() => address.set({ ask: null })}>
      <OpenAsk {...props} ask={ask} />
    </Dialog>
  );
}

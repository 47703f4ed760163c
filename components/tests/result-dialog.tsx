import { Play, Wrench } from "lucide-react";
import { useRouter } from "next/navigation";
import { type ReactNode, useState } from "react";
import { fileTryAction } from "@/app/actions/tests";
import { useAction } from "@/components/data/use-action";
import { useAddress } from "@/components/data/use-address";
import { useView } from "@/components/data/use-view";
import { useCan } from "@/components/shell/person";
import { Badge } from "@/components/ui/badge";
import { Button } from "@/components/ui/button";
import { Dialog } from "@/components/ui/dialog";
import { LoadingPanel } from "@/components/ui/loading-panel";
import { Notice, Problem } from "@/components/ui/notice";
import type { ResultView } from "@/lib/features/tests/run-view";
import { PlayedTry, TryPicker } from "./played-try";
import { RunDialog } from "./run-dialog";
import { passedText, STANDINGS } from "./standings";

function RepairOffer({ agentId, view, number }: { agentId: string; view: ResultView; number: number }): ReactNode {
  const router = useRouter();
  const file = useAction(fileTryAction, (failureId) => router.push(`/failures/${failureId}`));
  const { result, repairBlocker } = view;
  const action = !repairBlocker && (
    <Button
      look="primary"
      pending={file.pending || file.done !== null}
      onClick={() => file.run({ agentId, resultId: result.id, number })}
    >
      <Wrench /> Repair this
    </Button>
  );
  return (
    <>
      <Notice action={action}>
        {repairBlocker ?? "A repair keeps this try as a simulated call. You see an estimate before it starts."}
      </Notice>
      <Problem error={file.error} />
    </>
  );
}

function Result({ agentId, view }: { agentId: string; view: ResultView }): ReactNode {
  const { result, demands, brief, tries, open, names } = view;
  const address = useAddress();
  const designs = useCan("design");
  const [running, setRunning] = useState(false);
  return (
    <>
      <div className="flex flex-wrap items-center gap-2">
        <Badge {...STANDINGS[result.standing]} />
        <span className="flex-1 text-[13px] text-muted">{result.tries > 0 && passedText(result)}</span>
        {designs && (
          <Button onClick={() => setRunning(true)}>
            <Play /> Run it again
          </Button>
        )}
      </div>
      {(brief || demands.length > 0) && (
        <details className="panel px-3 py-2 text-[13px] wrap-anywhere">
          <summary className="font-medium">What the scenario asks</summary>
          <ul className="mt-2 list-disc pl-4 empty:hidden">
            {[...new Set(demands)].map((demand) => (
              <li key={demand}>{demand}</li>
            ))}
          </ul>
          {brief && <p className="mt-2 whitespace-pre-wrap text-muted">{brief}</p>}
        </details>
      )}
      {open ? (
        <>
          <TryPicker tries={tries} open={open.number} onOpen={(number) => address.set({ try: number })} />
          {designs && open.outcome === "fail" && (
            <RepairOffer key={open.number} agentId={agentId} view={view} number={open.number} />
          )}
          <PlayedTry played={open} names={names} />
        </>
      ) : (
        <p className="text-muted">{result.reason || "No try has finished yet."}</p>
      )}
      {running && <RunDialog agentId={agentId} names={[result.name]} onClose={() => setRunning(false)} />}
    </>
  );
}

export function ResultDialog({ agentId, id, onClose }: { agentId: string; id: string; onClose(): void }): ReactNode {
  const params = { agentId, result: id, ...useAddress().pick("try") };
  const view = useView("testResult", params, { busy: ({ active }) => active });
  return (
    <Dialog title={view.data?.result.name ?? "Scenario"} shape="side" onClose={onClose}>
      <LoadingPanel of={view}>{(data) => <Result agentId={agentId} view={data} />}</LoadingPanel>
    </Dialog>
  );
}

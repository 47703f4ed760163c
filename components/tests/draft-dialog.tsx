import { type ReactNode, useState } from "react";
import { draftScenariosAction } from "@/app/actions/tests";
import { useAction } from "@/components/data/use-action";
import { useView } from "@/components/data/use-view";
import { Button } from "@/components/ui/button";
import { Dialog, DialogButtons } from "@/components/ui/dialog";
import { LoadingPanel } from "@/components/ui/loading-panel";
import { Problem } from "@/components/ui/notice";
import { RadioList } from "@/components/ui/radio-list";
import { useToast } from "@/components/ui/toast";
import { counted } from "@/lib/base/wording";
import { describeSpend } from "@/lib/engine/models/spend";

export function DraftDialog({ agentId, onClose }: { agentId: string; onClose(): void }): ReactNode {
  const view = useView("scenarioDrafts", { agentId });
  const toast = useToast();
  const [rewrite, setRewrite] = useState(true);
  const draft = useAction(draftScenariosAction, (count) => {
    toast(`Added ${counted(count, "scenario")}.`);
    onClose();
  });
  return (
    <Dialog title="Draft a set of scenarios" onClose={onClose}>
      <LoadingPanel of={view}>
        {({ names, rewriting }) =>
          names.length === 0 ? (
            <p>
              There is nothing to add. Every edge that a call can reach, every goal and every node with rules has a
              scenario.
            </p>
          ) : (
            <>
              <p className="text-muted">
                These cover the edges, goals and rules that no scenario does yet. Each has a simulated caller, and you
                can edit it afterwards.
              </p>
              <ul
                // biome-ignore lint/a11y/noNoninteractiveTabindex: the keyboard must be able to scroll it
                tabIndex={0}
                aria-label="Drafts"
                className="panel max-h-56 divide-y overflow-y-auto text-[13px] wrap-anywhere"
              >
                {names.map((name) => (
                  <li key={name} className="px-3 py-1.5">
                    {name}
                  </li>
                ))}
              </ul>
              {rewriting && (
                <RadioList
                  label="The callers' briefs"
                  value={rewrite}
                  onChange={setRewrite}
                  options={[
                    [
                      true,
                      "Have a model give each caller a name and a story",
                      `Estimate: ${describeSpend(rewriting.spend)}.${rewriting.fits ? "" : " The limits in Settings leave too little room for that."}`,
                    ],
                    [false, "Keep the workflow's own wording", "This costs nothing."],
                  ]}
                />
              )}
              <Problem error={draft.error} />
              <DialogButtons onCancel={onClose}>
                <Button
                  look="primary"
                  pending={draft.pending}
                  onClick={() => draft.run({ agentId, rewrite: rewrite && rewriting !== null })}
                >
                  Add {counted(names.length, "scenario")}
                </Button>
              </DialogButtons>
            </>
          )
        }
      </LoadingPanel>
    </Dialog>
  );
}

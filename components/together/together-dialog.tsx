import { Star, ThumbsUp, Undo2 } from "lucide-react";
import Link from "next/link";
import { useRouter } from "next/navigation";
import type { ReactNode } from "react";
import { useState } from "react";
import { replayTogetherAction } from "@/app/actions/together";
import { useAction } from "@/components/data/use-action";
import { useView } from "@/components/data/use-view";
import { Badge } from "@/components/ui/badge";
import { Button } from "@/components/ui/button";
import { Dialog, DialogButtons } from "@/components/ui/dialog";
import { LoadingPanel } from "@/components/ui/loading-panel";
import { Notice, Problem } from "@/components/ui/notice";
import { Changes } from "@/components/versions/changes";
import { counted } from "@/lib/base/wording";
import type { PassedPatch } from "@/lib/features/together/passed-view";

type PatchProps = { patch: PassedPatch; live: number; ticked: boolean; onTick(): void };

function PatchChoice({ patch, live, ticked, onTick }: PatchProps): ReactNode {
  const { title, target, href, replayedOn, stage, recommended, words, changes, blocker } = patch;
  return (
    <li className="space-y-2 px-3 py-2.5">
      <div className="flex flex-wrap items-center gap-2">
        <label className="flex cursor-pointer items-center gap-2.5 has-disabled:cursor-not-allowed has-disabled:text-muted">
          <input
            type="checkbox"
            className="size-4 accent-accent"
            checked={ticked}
            disabled={blocker !== null}
            onChange={onTick}
          />
          <span>
            {title} <span className="text-muted">on {target}</span>
          </span>
        </label>
        {stage === "approved" && <Badge tone="good" icon={ThumbsUp} label="Approved" />}
        {stage === "rolled_back" && <Badge tone="warn" icon={Undo2} label="Rolled back" />}
        {stage === "needs_review" && recommended && <Badge tone="accent" icon={Star} label="Recommended" />}
        <Link href={href} prefetch={false} className="link ml-auto text-[13px] text-muted">
          Passed on v{replayedOn}
          {replayedOn !== live && ", out of date"}
        </Link>
      </div>
      {blocker && <p className="text-[13px] text-muted">{blocker}</p>}
      {ticked ? (
        <Changes changes={changes} />
      ) : (
        <p className="line-clamp-2 text-[13px] break-words text-muted">{words}</p>
      )}
    </li>
  );
}

export function TogetherDialog({ agentId, onClose }: { agentId: string; onClose(): void }): ReactNode {
  const router = useRouter();
  const view = useView("passed", { agentId });
  // By failure, since each takes one patch.
  const [ticked, setTicked] = useState<Record<string, string | null>>({});
  const replay = useAction(replayTogetherAction, (id) => router.push(`/edits/${id}`));
  const candidateIds = (view.data?.failures ?? []).flatMap(({ id, patches }) =>
    patches.flatMap((patch) => (patch.id === ticked[id] && !patch.blocker ? patch.id : [])),
  );
  return (
    <Dialog title="Release several together" shape="side" onClose={onClose}>
      <p className="text-muted">
        Tick one patch for each failure. They are replayed together on the live version, reusing earlier tries where
        they still apply. Nothing changes until you promote them.
      </p>
      <LoadingPanel of={view}>
        {({ live, failures, more }) => (
          <>
            {failures.map(({ id, title, patches }) => (
              <fieldset key={id} className="min-w-0">
                <legend className="mb-1.5 font-medium">{title}</legend>
                <ul className="divide-y rounded-lg border">
                  {patches.map((patch) => (
                    <PatchChoice
                      key={patch.id}
                      patch={patch}
                      live={live}
                      ticked={candidateIds.includes(patch.id)}
                      onTick={() => setTicked({ ...ticked, [id]: ticked[id] === patch.id ? null : patch.id })}
                    />
                  ))}
                </ul>
              </fieldset>
            ))}
            {failures.length === 0 && <Notice>No open failure of this agent has a patch that passed replay.</Notice>}
            {more > 0 && <p className="text-muted">{counted(more, "more failure")} can follow in the next release.</p>}
          </>
        )}
      </LoadingPanel>
      <Problem error={replay.error} />
      <DialogButtons onCancel={onClose}>
        <Button
          look="primary"
          disabled={candidateIds.length < 2}
          pending={replay.pending}
          onClick={() => replay.run({ agentId, candidateIds })}
        >
          Replay {candidateIds.length > 1 && `${candidateIds.length} `}together
        </Button>
      </DialogButtons>
    </Dialog>
  );
}

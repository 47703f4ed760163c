import Link from "next/link";
import type { ReactNode } from "react";
import { keepReturnedFixAction } from "@/app/actions/inbox";
import { useAction } from "@/components/data/use-action";
import { useCan } from "@/components/shell/person";
import { UndoneNotices } from "@/components/together/undone-notices";
import { Button } from "@/components/ui/button";
import { Notice, Problem } from "@/components/ui/notice";
import type { FailureRow } from "@/lib/features/inbox/failure-rows";
import type { FailureView } from "@/lib/features/inbox/failure-view";
import { DISMISS_REASONS } from "@/lib/features/inbox/wording";

function Returned({ failure: { id, agentId, returnedIn } }: { failure: FailureRow }): ReactNode {
  const keep = useAction(keepReturnedFixAction);
  const button = useCan("release") && (
    <Button pending={keep.pending} onClick={() => keep.run(id)}>
      Keep the patch
    </Button>
  );
  return (
    <>
      <Notice tone="warn" action={button}>
        Its patch was rolled back, and v{returnedIn} has brought it back from a draft in Dograh. Keep it, or{" "}
        <Link href={`/agents/${agentId}/versions`} className="link">
          take it out again
        </Link>
        .
      </Notice>
      <Problem error={keep.error} />
    </>
  );
}

/** How a failure came to stand where it does. */
export function FailureNotices({ failure, mendedBy }: Pick<FailureView, "failure" | "mendedBy">): ReactNode {
  const { failedFix, returnedIn, undoneIn, reopened, status } = failure;
  return (
    <>
      {undoneIn !== null && <UndoneNotices agentId={failure.agentId} only={undoneIn} />}
      {mendedBy && status === "resolved" && (
        <Notice tone="good">
          The{" "}
          <Link href={mendedBy.href} className="link">
            patch for “{mendedBy.failureTitle}”
          </Link>{" "}
          fixes this too. If it is taken out, this failure reopens.
        </Notice>
      )}
      {failedFix && (
        <Notice tone="warn">
          It happened again on a version that has{" "}
          <a href={failedFix} className="link">
            an earlier fix
          </a>
          .
        </Notice>
      )}
      {returnedIn !== null && <Returned failure={failure} />}
      {reopened && status !== "resolved" && (
        <Notice>
          {reopened.by} dismissed its earlier answers (“{DISMISS_REASONS[reopened.why]}”), and a different one has come
          since.
          {reopened.why === "answer_right" &&
            " Correct the verdicts of those that were right, or a repair tries to change them too."}
        </Notice>
      )}
      {status === "cleared" && <Notice>No wrong answer is left in this failure, so it has left the inbox.</Notice>}
    </>
  );
}

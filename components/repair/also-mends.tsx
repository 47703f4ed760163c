import Link from "next/link";
import type { ReactNode } from "react";
import { Notice } from "@/components/ui/notice";
import type { AlsoMended } from "@/lib/store/queries/also-mended";
/** The other failures that a replay showed a patch to mend. */
export function AlsoMends({ failures, isLive }: { failures: AlsoMended[]; isLive: boolean }): ReactNode {
  return failures.map(({ failureId, title, reason }) => (
    <Notice key={failureId} tone="good">
      Also fixes{" "}
      <Link href={`/failures/${failureId}`} className="link">
        “{title}”
      </Link>
      {isLive ? "." : ", so promoting it resolves that failure too."} <span className="text-muted">{reason}</span>
    </Notice>
  ));
}

import { Scissors } from "lucide-react";
import Link from "next/link";
import { useRouter } from "next/navigation";
import type { ReactNode } from "react";
import { replayWithoutFixAction } from "@/app/actions/release";
import { useAction } from "@/components/data/use-action";
import { undoneBy } from "@/components/inbox/failure-status";
import { useCan } from "@/components/shell/person";
import { Badge } from "@/components/ui/badge";
import { Button } from "@/components/ui/button";
import { Problem } from "@/components/ui/notice";
import type { VersionFix } from "@/lib/features/release/version-fixes";

function FixName({ fix: { href, title, failureTitle, alsoMends } }: { fix: VersionFix }): ReactNode {
  return (
    <>
      <Link href={href} className="link">
        {title}: {failureTitle}
      </Link>
      {alsoMends.length > 0 && <span className="text-muted"> · Also fixes “{alsoMends.join("”, “")}”</span>}
    </>
  );
}

/** A version's patches, each of which can be taken out. Where the live version has just one, Undo does that. */
export function PromotedFixes({
  fixes,
  agentId,
  isLive,
}: {
  fixes: VersionFix[];
  agentId: string;
  isLive: boolean;
}): ReactNode {
  const router = useRouter();
  const takeOut = useAction(replayWithoutFixAction, (id) => router.push(`/edits/${id}`));
  const canTakeOut = useCan("release") && (!isLive || fixes.length > 1);
  return (
    <>
      <ul aria-label="Fixes" className="mt-1 space-y-0.5 text-[13px]">
        {fixes.map((fix) => (
          <li key={fix.candidateId} className="flex flex-wrap items-center gap-x-2">
            <span className="min-w-0 flex-1 basis-56">
              <FixName fix={fix} />
            </span>
            {fix.undoneIn !== null && <Badge {...undoneBy(fix.undoneIn)} />}
            {canTakeOut && fix.isLive && (
              <Button
                look="quiet"
                pending={takeOut.pending}
                onClick={() => takeOut.run({ agentId, candidateId: fix.candidateId })}
              >
                <Scissors /> Take this fix out
              </Button>
            )}
          </li>
        ))}
      </ul>
      <Problem error={takeOut.error} />
    </>
  );
}

export function UndidFixes({ fixes }: { fixes: VersionFix[] }): ReactNode {
  return fixes.map((fix) => (
    <p key={fix.candidateId} className="text-[13px]">
      <span className="font-medium text-warn">Undid</span> <FixName fix={fix} />
      {fix.isLive && <span className="text-muted"> · Live again</span>}
    </p>
  ));
}

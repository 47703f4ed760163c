import { FilePen, RefreshCw } from "lucide-react";
import Link from "next/link";
import type { ReactNode } from "react";
import { syncNowAction } from "@/app/actions/dograh";
import { useAction } from "@/components/data/use-action";
import { Badge } from "@/components/ui/badge";
import { Button, Spinner } from "@/components/ui/button";
import { Problem } from "@/components/ui/notice";
import { Time } from "@/components/ui/time";
import type { LinkView } from "@/lib/features/sync/connections-view";
import { SyncStatus } from "./sync-status";

export function LinkRow({ link }: { link: LinkView }): ReactNode {
  const { agentId, name, hasDraft, syncedAt, isSyncing } = link;
  const sync = useAction(syncNowAction);
  return (
    <article aria-label={name} className="space-y-2 p-4">
      <div className="flex flex-wrap items-center gap-x-3 gap-y-1">
        <h3 className="min-w-0 flex-1 basis-48 font-medium">
          <Link href={`/agents/${agentId}`} className="hover:underline">
            {name}
          </Link>
        </h3>
        {hasDraft && <Badge label="Unpublished draft" tone="warn" icon={FilePen} />}
        <span className="text-[13px] text-muted">
          {syncedAt ? (
            <>
              Synced <Time iso={syncedAt} />
            </>
          ) : (
            "Not synced yet"
          )}
        </span>
        <Button onClick={() => sync.run(agentId)}>
          {sync.pending || isSyncing ? <Spinner /> : <RefreshCw />} Sync now
        </Button>
      </div>
      <SyncStatus link={link} />
      <Problem error={sync.error} />
    </article>
  );
}

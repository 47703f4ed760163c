import { Download } from "lucide-react";
import type { ReactNode } from "react";
import { useView } from "@/components/data/use-view";
import { buttonClass } from "@/components/ui/button";
import { Notice } from "@/components/ui/notice";
import type { LiveView } from "@/lib/features/release/live-view";
import { DraftGapNotice } from "./draft-gap-notice";

export const downloadPath = (agentId: string, number: number): string =>
  `/agents/${agentId}/versions/${number}/download`;

/** A release of an agent from a file is only a file, and the person has to carry it to Dograh. */
export function FileNotice({ live: { agentId, number, release, isFile, reenter } }: { live: LiveView }): ReactNode {
  if (!isFile || !release) return null;
  const download = (
    <a href={downloadPath(agentId, number)} download className={buttonClass("primary")}>
      <Download /> Download v{number}
    </a>
  );
  return (
    <Notice tone="good" action={download}>
      <strong className="font-semibold">
        v{number} {release.restores ? `restores v${release.restores} in Regraft.` : "is live in Regraft."}
      </strong>{" "}
      Callers hear it only after you import this file in Dograh and publish it.
      {release.restores && " Tools and documents in Dograh stay as they are."}
      {reenter.length > 0 && (
        <ul aria-label="To enter again" className="mt-1 list-disc pl-4 text-muted">
          {reenter.map((item) => (
            <li key={item}>{item}</li>
          ))}
        </ul>
      )}
    </Notice>
  );
}

/**
 * A failure's page offers the file only while the newest release added or removed its fix. It also warns of a draft,
 * since releases are made there and it has no agent's frame to do so.
 */
export function ReleaseNotice({ agentId, failureId }: { agentId: string; failureId?: string }): ReactNode {
  const live = useView("live", { agentId }).data;
  if (!live) return null;
  if (!failureId) return <FileNotice live={live} />;
  return (
    <>
      {live.release?.failureIds.includes(failureId) && <FileNotice live={live} />}
      <DraftGapNotice live={live} />
    </>
  );
}

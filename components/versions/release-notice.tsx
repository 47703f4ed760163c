import { Download } from "lucide-react";
import type { ReactNode } from "react";
import { useView } from "@/components/data/use-view";
import { buttonClass } from "@/components/ui/button";
import { Notice } from "@/components/ui/notice";
import type { LiveView } from "@/lib/features/release/live-view";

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

/** With a `failureId`, only while the newest release added or removed a fix for that failure. */
export function ReleaseNotice({ agentId, failureId }: { agentId: string; failureId?: string }): ReactNode {
  const live = useView("live", { agentId }).data;
  if (!live || (failureId && !live.release?.failureIds.includes(failureId))) return null;
  return <FileNotice live={live} />;
}

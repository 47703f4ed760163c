import { Download } from "lucide-react";
import Link from "next/link";
import type { ReactNode } from "react";
import { NOT_REPRODUCED } from "@/components/replay/findings";
import { Badge } from "@/components/ui/badge";
import { buttonClass } from "@/components/ui/button";
import { Section } from "@/components/ui/headings";
import { Time } from "@/components/ui/time";
import type { AgentHead } from "@/lib/store/views/agent-view";
import type { VersionRow } from "@/lib/store/views/versions-view";
import { RollBackButton } from "./live-version";
import { downloadPath } from "./release-notice";

function Change({ version: { promoted, restores } }: { version: VersionRow }): ReactNode {
  if (!promoted) return restores ? "Rollback" : "Imported from a file";
  return (
    <Link href={`/failures/${promoted.failureId}`} className="link">
      {promoted.title}: {promoted.failureTitle}
    </Link>
  );
}

export function VersionsSection({ agent }: { agent: AgentHead }): ReactNode {
  return (
    <Section title="Versions">
      <ol className="panel max-h-[26rem] divide-y overflow-y-auto">
        {agent.versions.map((version) => (
          <li key={version.number} className="space-y-1 py-2.5 pr-2 pl-4">
            <div className="flex flex-wrap items-center gap-2">
              <span className="font-medium">
                v{version.number}
                {version.restores && `, restores v${version.restores}`}
              </span>
              {version.number === agent.live && <Badge tone="good" label="Live" />}
              {version.promoted?.reproduced === false && <Badge {...NOT_REPRODUCED} />}
              <span className="flex-1" />
              {!version.equalsLive && (
                <RollBackButton
                  agent={agent}
                  to={version.number}
                  label={`${agent.versions[0]?.restores ? "Restore" : "Roll back to"} v${version.number}`}
                />
              )}
              <a
                href={downloadPath(agent.id, version.number)}
                download
                aria-label={`File of v${version.number}`}
                title="Download"
                className={buttonClass("quiet")}
              >
                <Download />
              </a>
            </div>
            <p className="pr-2 text-[13px] text-muted">
              <Change version={version} /> · {version.by && `${version.by}, `}
              <Time iso={version.createdAt} />
            </p>
          </li>
        ))}
      </ol>
    </Section>
  );
}

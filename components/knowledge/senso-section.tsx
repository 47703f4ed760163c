import { CircleCheck, CircleHelp, CircleMinus, CircleX, Clock, RefreshCw } from "lucide-react";
import Link from "next/link";
import type { ReactNode } from "react";
import { startSensoUploadAction } from "@/app/actions/jobs";
import { chooseSensoAction } from "@/app/actions/knowledge";
import { useAction } from "@/components/data/use-action";
import { useCan } from "@/components/shell/person";
import { Badge, type Status } from "@/components/ui/badge";
import { Button } from "@/components/ui/button";
import { Section } from "@/components/ui/headings";
import { Notice, Problem } from "@/components/ui/notice";
import { RadioList } from "@/components/ui/radio-list";
import type { Upload } from "@/lib/engine/check/senso/upload-knowledge";
import type { KnowledgeView } from "@/lib/features/agents/knowledge-view";

const SCOPES: [KnowledgeView["senso"], string, string][] = [
  ["off", "Off", "No call is sent to Senso."],
  ["uploads", "This agent's uploads", "Callers' questions are sent to Senso."],
  ["organisation", "All of the organisation's content", "Callers' questions are sent to Senso."],
];

const STATUSES: Record<Upload["status"] | "unsent" | "outdated" | "removed", Status> = {
  ready: { label: "Ready", tone: "good", icon: CircleCheck },
  processing: { label: "Processing", tone: "neutral", icon: Clock },
  duplicate: { label: "Already there", tone: "warn", icon: CircleHelp },
  failed: { label: "Failed", tone: "bad", icon: CircleX },
  unsent: { label: "Not uploaded", tone: "neutral", icon: CircleMinus },
  outdated: { label: "Changed since", tone: "warn", icon: RefreshCw },
  removed: { label: "Still in Senso", tone: "warn", icon: CircleHelp },
};

function statusOf(version: string | null, upload: Upload | undefined): keyof typeof STATUSES {
  if (!upload) return "unsent";
  if (!version) return "removed";
  return upload.status !== "failed" && upload.copy && upload.copy.version !== version ? "outdated" : upload.status;
}

export function SensoSection({
  view: { agent, senso, sensoUploads, hasSensoKey, documents, jobs },
}: {
  view: KnowledgeView;
}): ReactNode {
  const choose = useAction(chooseSensoAction);
  const send = useAction(startSensoUploadAction);
  const [administers, designs] = [useCan("administer"), useCan("design")];
  const job = jobs.find(({ kind }) => kind === "senso");
  const settings = (
    <Link href="/settings" className="link">
      Settings
    </Link>
  );
  const files = documents
    .map(({ name, version }) => ({ name, version, upload: sensoUploads.find((each) => each.name === name) }))
    .filter(({ version, upload }) => version || upload?.copy);
  return (
    <Section title="Senso">
      <div className="panel space-y-3 p-4">
        <p className="text-[13px] text-muted">
          A second source, asked about answers that the documents leave open.
          {!hasSensoKey && <> To use it, enter its key under Advanced in {settings}.</>}
        </p>
        {(hasSensoKey || senso !== "off") && (
          <>
            <RadioList
              label="What Senso checks against"
              options={SCOPES}
              value={senso}
              disabled={!administers || choose.pending}
              onChange={(scope) => choose.run({ agentId: agent.id, senso: scope })}
            />
            <ul aria-label="Uploads" className="space-y-1.5 border-t pt-3 text-[13px] empty:hidden">
              {files.map(({ name, version, upload }) => (
                <li key={name}>
                  <span className="flex items-center justify-between gap-2">
                    <span className="truncate" title={name}>
                      {name}
                    </span>
                    <Badge {...STATUSES[statusOf(version, upload)]} />
                  </span>
                  <p className="text-xs text-muted">{upload?.problem}</p>
                </li>
              ))}
            </ul>
            {job?.message && <Notice tone="bad">{job.message}</Notice>}
            <Problem error={choose.error ?? send.error} />
            {designs && files.some(({ version }) => version) && (
              <Button pending={send.pending || job?.active} onClick={() => send.run(agent.id)}>
                Upload the documents to Senso
              </Button>
            )}
          </>
        )}
      </div>
    </Section>
  );
}

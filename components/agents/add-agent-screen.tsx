"use client";

import { useRouter } from "next/navigation";
import { type ReactNode, useState } from "react";
import { addAgentAction } from "@/app/actions/agents";
import { useAction } from "@/components/data/use-action";
import { Button, ButtonLink } from "@/components/ui/button";
import { FileDrop } from "@/components/ui/file-drop";
import { PageHeader } from "@/components/ui/headings";
import { Problem } from "@/components/ui/notice";
import { KNOWLEDGE_EXTENSIONS } from "@/lib/engine/knowledge/formats/extensions";
import { CallsDrop } from "./calls-drop";
import { KNOWLEDGE_HINT, UploadReport, upload } from "./upload";

export function AddAgentScreen(): ReactNode {
  const router = useRouter();
  const [files, setFiles] = useState<Record<string, File[]>>({});
  const add = useAction(
    (chosen: typeof files) => upload(chosen, addAgentAction),
    ({ agentId, skipped }) => skipped === 0 && router.push(`/agents/${agentId}`),
  );
  const drop = (field: string): { files: File[]; onChange(chosen: File[]): void } => ({
    files: files[field] ?? [],
    onChange: (chosen) => setFiles({ ...files, [field]: chosen }),
  });
  const report = add.done?.value;
  const hasExport = Boolean(files.workflow?.length);
  return (
    <div className="mx-auto flex w-full max-w-2xl flex-col gap-3">
      <PageHeader title="Add an agent" />
      {report?.skipped ? (
        <>
          <UploadReport report={report} />
          <div>
            <ButtonLink href={`/agents/${report.agentId}`} look="primary">
              Open the agent
            </ButtonLink>
          </div>
        </>
      ) : (
        <>
          <p className="-mt-2 mb-1 text-muted">Drop each file on its box, or click the box to choose it.</p>
          <FileDrop label="Dograh export" hint="The JSON file that Dograh's editor downloads." {...drop("workflow")} />
          <FileDrop
            label="Knowledge (optional)"
            hint={`Price lists, hours and policies that answers are checked against. ${KNOWLEDGE_HINT}`}
            accept={KNOWLEDGE_EXTENSIONS}
            multiple
            {...drop("knowledge")}
          />
          <CallsDrop label="Calls (optional)" more="With none, you can probe the agent." {...drop("calls")} />
          <FileDrop
            label="Tools (optional)"
            hint="Dograh's list of tools, which an export lacks. Replay needs it if nodes use tools."
            {...drop("tools")}
          />
          <Problem error={add.error} />
          <div className="flex items-center gap-3">
            <Button
              look="primary"
              disabled={!hasExport}
              pending={add.pending || Boolean(report)}
              onClick={() => add.run(files)}
            >
              Add agent
            </Button>
            {!hasExport && <span className="text-[13px] text-muted">Choose the export first.</span>}
          </div>
        </>
      )}
    </div>
  );
}

import { FlaskConical, Upload } from "lucide-react";
import dynamic from "next/dynamic";
import Link from "next/link";
import { useRouter } from "next/navigation";
import { type ReactNode, useState } from "react";
import { testDraftAction } from "@/app/actions/release";
import { useAction } from "@/components/data/use-action";
import { OUT_OF_DATE, OUTCOMES } from "@/components/replay/findings";
import { useCan } from "@/components/shell/person";
import { Badge } from "@/components/ui/badge";
import { Button } from "@/components/ui/button";
import { Section } from "@/components/ui/headings";
import { Notice, Problem } from "@/components/ui/notice";
import { Time } from "@/components/ui/time";
import type { LiveView } from "@/lib/features/release/live-view";
import type { EditRow } from "@/lib/features/review/edit-view";

const EditDialog = dynamic(async () => (await import("./edit-dialog")).EditDialog);

export function EditsSection({ live, edits }: { live: LiveView; edits: EditRow[] }): ReactNode {
  const { agentId, connected, hasDraft } = live;
  const router = useRouter();
  const [adding, setAdding] = useState(false);
  const test = useAction(testDraftAction, (id) => router.push(`/edits/${id}`));
  const buttons = (
    <div className="flex flex-wrap gap-2">
      <Button look={connected ? "quiet" : "plain"} onClick={() => setAdding(true)}>
        <Upload /> Replay an edit
      </Button>
      {connected && (
        <Button pending={test.pending} onClick={() => test.run({ agentId })}>
          <FlaskConical /> Test my draft
        </Button>
      )}
    </div>
  );
  return (
    <Section title="Your own edits" aside={useCan("design") && buttons}>
      <Problem error={test.error} />
      {hasDraft && !test.error && (
        <Notice tone="warn">Dograh holds an unpublished draft that differs from v{live.number}.</Notice>
      )}
      <ul className="panel max-h-56 divide-y overflow-y-auto text-[13px]">
        {edits.map(({ id, file, createdAt, outcome, running, outdated, releasedIn }) => (
          <li key={id} className="flex items-center gap-2 px-4 py-2.5">
            <Link href={`/edits/${id}`} title={file} className="link truncate">
              {file}
            </Link>
            <span className="flex-1 text-muted">
              <Time iso={createdAt} />
            </span>
            {releasedIn !== null ? (
              <Badge {...OUTCOMES.survived} label={`Released as v${releasedIn}`} />
            ) : outcome ? (
              <Badge {...(outdated ? OUT_OF_DATE : OUTCOMES[outcome])} />
            ) : (
              <Badge label={running ? "Replaying" : "Not decided"} />
            )}
          </li>
        ))}
        {edits.length === 0 && (
          <li className="px-4 py-2.5 text-muted">
            Changed the workflow in Dograh? Replay past calls on it before you publish.
          </li>
        )}
      </ul>
      {adding && <EditDialog agentId={agentId} onClose={() => setAdding(false)} />}
    </Section>
  );
}

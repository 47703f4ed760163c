import { Download, Plus, Target, Upload } from "lucide-react";
import type { ReactNode } from "react";
import { useState } from "react";
import { useCan } from "@/components/shell/person";
import { Button, buttonClass } from "@/components/ui/button";
import { Empty } from "@/components/ui/empty";
import { Section } from "@/components/ui/headings";
import type { Goal } from "@/lib/engine/workflow/goals";
import type { GoalsView } from "@/lib/features/goals/goals-view";
import { Recounting } from "./goal-counts";
import { GoalDialog } from "./goal-dialog";
import { GoalItem } from "./goal-item";
import { ImportDialog } from "./import-dialog";
import { SuggestedGoals } from "./suggested-goals";

export function GoalsSection({ view: { agent, goals, suggested, uncounted } }: { view: GoalsView }): ReactNode {
  const [editing, setEditing] = useState<Goal | "new" | null>(null);
  const [importing, setImporting] = useState(false);
  const designs = useCan("design");
  const buttons = (
    <div className="flex flex-wrap gap-2">
      {goals.length > 0 && (
        <a href={`/agents/${agent.id}/goals/download`} download className={buttonClass("quiet")}>
          <Download /> Export
        </a>
      )}
      {designs && (
        <>
          <Button look="quiet" onClick={() => setImporting(true)}>
            <Upload /> Import
          </Button>
          <Button onClick={() => setEditing("new")}>
            <Plus /> Write a goal
          </Button>
        </>
      )}
    </div>
  );

  return (
    <Section
      title="Goals"
      about="What calls are there to get done. The first is the main goal, shown on the agent's Overview. The figures are of all real calls so far."
      aside={buttons}
    >
      {goals.length > 0 && (
        <ol aria-label="The agent's goals" className="panel divide-y">
          {goals.map((row, place) => (
            <GoalItem key={row.goal.name} {...{ agentId: agent.id, row, place }} onEdit={() => setEditing(row.goal)} />
          ))}
        </ol>
      )}
      {goals.length + suggested.length === 0 && (
        <Empty icon={Target} title="No goal yet">
          Write one, such as reaching the node that books, to see how many calls get their job done.
        </Empty>
      )}
      <Recounting calls={uncounted} />
      <SuggestedGoals agentId={agent.id} suggested={suggested} open={goals.length === 0} />
      {editing && (
        <GoalDialog
          agentId={agent.id}
          goal={editing === "new" ? undefined : editing}
          onClose={() => setEditing(null)}
        />
      )}
      {importing && <ImportDialog agentId={agent.id} onClose={() => setImporting(false)} />}
    </Section>
  );
}

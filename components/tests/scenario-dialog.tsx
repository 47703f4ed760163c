import { useQuery } from "@tanstack/react-query";
import { type FormEvent, type ReactNode, useState } from "react";
import { writeScenarioAction } from "@/app/actions/tests";
import { useAction } from "@/components/data/use-action";
import { fetchView, viewUrl } from "@/components/data/use-view";
import { useCan } from "@/components/shell/person";
import { Button } from "@/components/ui/button";
import { Dialog, DialogButtons } from "@/components/ui/dialog";
import { Labelled, useFields } from "@/components/ui/fields";
import { LoadingPanel } from "@/components/ui/loading-panel";
import { Problem } from "@/components/ui/notice";
import { RadioList } from "@/components/ui/radio-list";
import { LIMITS } from "@/lib/base/limits";
import { counted } from "@/lib/base/wording";
import type { ScenarioView } from "@/lib/features/tests/form-views";
import { ConditionList } from "./condition-list";
import { CALLER_FORMS } from "./save-as-scenario";
import { contextOf, VariableList, variableRows } from "./variable-list";

/** Stands in the address for a scenario that is yet to be written. */
export const NEW_SCENARIO = "new";

type Props = { agentId: string; id: string; onClose(): void };

function ScenarioForm({
  agentId,
  id,
  onClose,
  view: { scenario, choices },
}: Props & { view: ScenarioView }): ReactNode {
  const designs = useCan("design");
  const { values, bind } = useFields({
    name: scenario?.name ?? "",
    says: scenario?.says?.map((line) => line.replace(/\s*\n\s*/g, " ")).join("\n") ?? "",
    caller: scenario?.caller ?? "",
  });
  const [form, setForm] = useState<"says" | "caller">(scenario?.says ? "says" : "caller");
  const [variables, setVariables] = useState(() => variableRows(scenario?.context));
  const [expect, setExpect] = useState(scenario?.expect ?? []);
  const [forbid, setForbid] = useState(scenario?.forbid ?? []);
  const save = useAction(writeScenarioAction, onClose);

  function submit(event: FormEvent): void {
    event.preventDefault();
    const caller =
      form === "says" ? { says: values.says.split("\n").filter((line) => line.trim()) } : { caller: values.caller };
    const context = contextOf(variables);
    save.run({ agentId, id: scenario ? id : undefined, name: values.name, ...caller, context, expect, forbid });
  }
  const samples = scenario?.toolSamples?.length ?? 0;
  return (
    <form className="space-y-4" onSubmit={submit}>
      <fieldset disabled={!designs} className="min-w-0 space-y-5">
        <Labelled
          label="Name"
          hint={scenario?.from && `Saved from call ${scenario.from}. Deleting that call deletes this too.`}
        >
          {(control) => (
            <input {...control} required autoComplete="off" maxLength={LIMITS.nameLength} {...bind("name")} />
          )}
        </Labelled>
        <RadioList label="The caller" options={CALLER_FORMS} value={form} onChange={setForm} />
        <Labelled
          label={form === "says" ? "What the caller says" : "The caller's brief"}
          hint={
            form === "says"
              ? "One line for each turn."
              : "Who calls, what they want, and the details that they would give."
          }
        >
          {(control) => <textarea {...control} required rows={7} {...bind(form)} />}
        </Labelled>
        <ConditionList title="Must happen" conditions={expect} choices={choices} onChange={setExpect} />
        <ConditionList title="Must not happen" conditions={forbid} choices={choices} onChange={setForbid} />
        <VariableList rows={variables} onChange={setVariables} />
      </fieldset>
      <p className="text-[13px] text-muted">
        A try passes when these hold and the usual check finds nothing wrong.
        {samples > 0 && ` This scenario brings ${counted(samples, "answer")} of its own for the agent's tools.`}
        {scenario?.startedAt && ` It takes place on ${scenario.startedAt.slice(0, 10)}.`}
      </p>
      <Problem error={save.error} />
      {designs && (
        <DialogButtons onCancel={onClose}>
          <Button type="submit" look="primary" pending={save.pending}>
            Save
          </Button>
        </DialogButtons>
      )}
    </form>
  );
}

export function ScenarioDialog(props: Props): ReactNode {
  const isNew = props.id === NEW_SCENARIO;
  const url = viewUrl("scenario", { agentId: props.agentId, scenario: isNew ? null : props.id });
  // The form starts from this, so it is never a copy that was kept from before a save.
  const { data, error, refetch } = useQuery({
    queryKey: [url],
    queryFn: ({ signal }) => fetchView<ScenarioView>(url, signal),
    gcTime: 0,
  });
  return (
    <Dialog title={isNew ? "Write a scenario" : "Scenario"} shape="side" onClose={props.onClose}>
      <LoadingPanel of={{ data, error: error?.message ?? null, staleSince: null, retry: refetch }}>
        {(view) => <ScenarioForm {...props} view={view} />}
      </LoadingPanel>
    </Dialog>
  );
}

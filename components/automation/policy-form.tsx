import clsx from "clsx";
import { type ReactNode, useState } from "react";
import { savePolicyAction } from "@/app/actions/automation";
import { useAction } from "@/components/data/use-action";
import { Button } from "@/components/ui/button";
import { Field } from "@/components/ui/fields";
import { Section } from "@/components/ui/headings";
import { Notice, Problem } from "@/components/ui/notice";
import { Switch } from "@/components/ui/switch";
import { OPERATOR_TITLES } from "@/lib/engine/workflow/patch";
import type { AutomationView } from "@/lib/features/automation/automation-view";
import type { Policy } from "@/lib/features/automation/rules";
import { CheckList } from "./check-list";

type Figure = "repairsPerDay" | "minConfidence" | "minRealCalls" | "promotionsPerDay";
type Toggle = "repairs" | "promotes" | "acceptsSample";

export function PolicyForm({ view }: { view: AutomationView }): ReactNode {
  const { agentId, cannotPublish, notice, obstacles, today } = view;
  const [changes, setChanges] = useState<Partial<Policy>>({});
  const save = useAction(savePolicyAction, () => setChanges({}));
  const policy = { ...view.policy, ...changes };
  const isChanged = Object.keys(changes).length > 0;
  const change = (more: Partial<Policy>): void => setChanges({ ...changes, ...more });

  const toggle = (name: Toggle, label: string, hint: string, disabled = false): ReactNode => (
    <div className="p-4">
      <Switch
        label={label}
        hint={hint}
        disabled={disabled}
        checked={policy[name]}
        onChange={(on) => change({ [name]: on })}
      />
    </div>
  );
  const figure = (name: Figure, label: string, hint: string, unit: string): ReactNode => (
    <Field
      label={label}
      hint={hint}
      type="number"
      step="any"
      required
      className="field w-28"
      value={Number.isNaN(policy[name]) ? "" : policy[name]}
      onChange={({ target }) => change({ [name]: target.valueAsNumber })}
    >
      <span className="text-[13px] text-muted">{unit}</span>
    </Field>
  );

  return (
    <form
      className="space-y-6"
      onSubmit={(event) => {
        event.preventDefault();
        // What a switch hides keeps its saved value, so nothing out of sight can stand in the way of turning it off.
        const { repairs, repairsPerDay, promotes } = policy;
        save.run({
          agentId,
          ...(promotes ? policy : view.policy),
          promotes,
          repairs,
          repairsPerDay: repairs ? repairsPerDay : view.policy.repairsPerDay,
        });
      }}
    >
      <Section title="Automatic repairs">
        <div className="panel divide-y">
          {toggle(
            "repairs",
            "Repair new failures",
            "Each failure that a real caller met on the live version gets one repair, within the spending limits. That includes those in the inbox now, but not dismissed ones.",
          )}
          {policy.repairs &&
            figure(
              "repairsPerDay",
              "Daily limit on repairs",
              `${today.repairs} started in the last 24 hours.`,
              "in 24 hours",
            )}
        </div>
        {notice && <Notice tone="warn">{notice}</Notice>}
      </Section>
      <Section title="Auto-promotion">
        <div className="panel divide-y">
          {toggle(
            "promotes",
            "Promote without review",
            cannotPublish ??
              "From now on, a patch that passes a thorough replay and meets these requirements goes live for callers. If calls then get clearly worse, Regraft rolls it back.",
            cannotPublish !== null && !policy.promotes,
          )}
          {policy.promotes && (
            <>
              {figure(
                "minConfidence",
                "Minimum confidence",
                "The replay must show that at least this share of turns goes right.",
                "%",
              )}
              {figure(
                "minRealCalls",
                "Minimum real calls replayed",
                "With fewer than 100 past calls, only a steep rise in wrong answers can be noticed afterwards.",
                "calls",
              )}
              {figure(
                "promotionsPerDay",
                "Daily limit on promotions",
                `${today.promotions} made in the last 24 hours.`,
                "in 24 hours",
              )}
              <div className="space-y-2 p-4">
                <p className="font-medium">Kinds of patch allowed</p>
                <CheckList
                  label="Kinds of patch allowed"
                  titles={OPERATOR_TITLES}
                  checked={policy.operators}
                  onChange={(operators) => change({ operators })}
                />
              </div>
              {toggle(
                "acceptsSample",
                "Accept a partial replay",
                "When a patch could affect more than 1,000 past turns, only a varied selection is replayed. With this off, such a patch waits for a person.",
              )}
            </>
          )}
        </div>
        {policy.promotes && obstacles.length > 0 && (
          <Notice tone="warn">Nothing can go live by itself just now. {obstacles.join(" ")}</Notice>
        )}
      </Section>
      {/* A switch looks as if it acts at once, so the button that saves stays in view. */}
      <div className={clsx("flex flex-wrap items-center gap-3 bg-page py-3", isChanged && "sticky bottom-0 border-t")}>
        <Button type="submit" look="primary" pending={save.pending} disabled={!isChanged}>
          Save automation
        </Button>
        <span role="status" className="text-[13px] text-muted">
          {isChanged ? "Not saved yet." : save.done && "Saved."}
        </span>
        <Problem error={save.error} />
      </div>
    </form>
  );
}

import { type ReactNode, useState } from "react";
import { saveLimitsAction } from "@/app/actions/settings";
import { useAction } from "@/components/data/use-action";
import { describeSpend } from "@/lib/engine/models/spend";
import type { SettingsView } from "@/lib/features/settings/settings-view";
import { SettingsForm } from "./settings-form";

const SCOPES = [
  ["repair", "One repair or probe"],
  ["day", "Repairs and probes in a day"],
  ["checking", "Checking calls in a day"],
] as const;
/** Each with the unit in which it is typed. */
const CAPS = [
  ["requests", "Requests", 1],
  ["tokens", "Million tokens", 1e6],
  ["cost", "US dollars", 1],
] as const;

const ABOUT =
  "Work stops at the first limit that it reaches, and can be resumed. A day ends at midnight UTC. A model with no known price is limited by requests and tokens alone.";

function amountOf(typed: string, unit: number): number {
  return unit === 1 ? Number(typed) : Math.round(Number(typed) * unit);
}

export function LimitsForm({ view }: { view: SettingsView }): ReactNode {
  const [limits, setLimits] = useState(view.limits);
  const save = useAction(saveLimitsAction);
  return (
    <SettingsForm title="Limits" about={ABOUT} submit="Save limits" saving={save} onSubmit={() => save.run(limits)}>
      <table className="rows [&_td]:pl-0">
        <thead>
          <tr>
            <th className="w-full">For</th>
            {CAPS.map(([cap, heading]) => (
              <th key={cap} className="pl-0!">
                {heading}
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {SCOPES.map(([scope, title]) => (
            <tr key={scope}>
              <th scope="row" className="min-w-48 font-medium">
                {title}
                {scope !== "repair" && (
                  <span className="block text-[13px] font-normal text-muted">
                    Today: {describeSpend(view.spentToday[scope])}
                  </span>
                )}
              </th>
              {CAPS.map(([cap, heading, unit]) => (
                <td key={cap}>
                  <input
                    type="number"
                    required
                    min={0}
                    step="any"
                    aria-label={`${title}: ${heading}`}
                    className="field w-32"
                    defaultValue={limits[scope][cap] / unit}
                    onChange={({ target }) =>
                      setLimits({ ...limits, [scope]: { ...limits[scope], [cap]: amountOf(target.value, unit) } })
                    }
                  />
                </td>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
    </SettingsForm>
  );
}

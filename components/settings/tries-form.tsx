import Link from "next/link";
import type { ReactNode } from "react";
import { saveThoroughAction } from "@/app/actions/settings";
import { useAction } from "@/components/data/use-action";
import { useView } from "@/components/data/use-view";
import { Section } from "@/components/ui/headings";
import { Problem } from "@/components/ui/notice";
import { RadioList } from "@/components/ui/radio-list";
import { rigorOf } from "@/lib/engine/gate/rigor";
import { describeSpend } from "@/lib/engine/models/spend";
import type { SettingsView } from "@/lib/features/settings/settings-view";

function Cost({ failureId, thorough }: { failureId: string; thorough: boolean }): ReactNode {
  const { data, error } = useView("estimate", { failureId, thorough: String(thorough) });
  if (data?.spend) return <span className="text-ink">Estimate: {describeSpend(data.spend)}.</span>;
  return data === undefined && !error ? "Working out an estimate…" : "No estimate could be made.";
}

export function TriesForm({ view: { thorough, typical } }: { view: SettingsView }): ReactNode {
  const save = useAction(saveThoroughAction);
  const option = (isThorough: boolean, name: string): [boolean, string, ReactNode] => {
    const [alone, grouped] = [false, true].map((grouped) => rigorOf({ thorough: isThorough, grouped }).tries.answers);
    return [
      isThorough,
      `${name}: at least ${alone} tries of each good answer`,
      <>
        {grouped} with a model that gives several replies at once.{" "}
        {typical && <Cost failureId={typical.id} thorough={isThorough} />}
      </>,
    ];
  };
  return (
    <Section
      title="Tries per repair"
      about={
        <>
          More tries find harm that shows only now and then.{" "}
          {typical ? (
            <>
              Estimates are for a repair of{" "}
              <Link href={`/failures/${typical.id}`} className="link">
                the latest failure of {typical.agent.name}
              </Link>
              .
            </>
          ) : (
            "An estimate shows here once there is a failure to repair."
          )}
        </>
      }
    >
      <div className="panel p-4">
        <RadioList
          label="Tries per repair"
          options={[option(false, "Standard"), option(true, "Thorough")]}
          value={thorough}
          onChange={save.run}
        />
      </div>
      <Problem error={save.error} />
    </Section>
  );
}

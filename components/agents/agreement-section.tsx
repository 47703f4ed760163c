import type { ReactNode } from "react";
import { Section } from "@/components/ui/headings";
import { counted, formatNumber } from "@/lib/base/wording";
import type { Agreement, Share } from "@/lib/features/calls/agreement-view";

const JUDGES = [
  ["values", "Values check"],
  ["model", "Model"],
] as const;

function figure({ agreed, reviewed }: Share): string {
  return reviewed === 0 ? "–" : `${formatNumber(agreed)} of ${formatNumber(reviewed)}`;
}

export function AgreementSection({ agreement }: { agreement: Agreement }): ReactNode {
  const isEmpty = JUDGES.every(([judge]) => agreement[judge].fail.reviewed + agreement[judge].pass.reviewed === 0);
  if (isEmpty && agreement.undecided === 0) {
    return (
      <Section title="How often people agreed with the judge">
        <p className="panel px-4 py-3 text-[13px] text-muted">
          Mark answers right or wrong in a call, and this shows how often you and the judges agree.
        </p>
      </Section>
    );
  }
  return (
    <Section title="How often people agreed with the judge">
      <div className="panel">
        <table className="rows">
          <thead>
            <tr>
              <th>Judge</th>
              <th>Said wrong</th>
              <th>Said right</th>
            </tr>
          </thead>
          <tbody>
            {JUDGES.map(([judge, name]) => (
              <tr key={judge}>
                <td>{name}</td>
                <td>{figure(agreement[judge].fail)}</td>
                <td>{figure(agreement[judge].pass)}</td>
              </tr>
            ))}
          </tbody>
        </table>
        <p className="border-t px-4 py-2.5 text-xs text-muted">
          Only answers that a person marked right or wrong count. Correcting the true value counts as disagreeing.
          People choose what to mark, so this is not the judge's accuracy.
          {agreement.undecided > 0 &&
            ` Left out: ${counted(agreement.undecided, "marked answer")} that no judge had decided.`}
        </p>
      </div>
    </Section>
  );
}

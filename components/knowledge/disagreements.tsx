import type { ReactNode } from "react";
import { Section } from "@/components/ui/headings";
import { Notice } from "@/components/ui/notice";
import { counted } from "@/lib/base/wording";
import type { KnowledgeView } from "@/lib/features/agents/knowledge-view";
import { placeOf } from "./facts-section";

export function Disagreements({ total, shown }: KnowledgeView["disagreements"]): ReactNode {
  if (total === 0) return null;
  return (
    <Section title="Documents that disagree">
      <Notice tone="warn">
        {counted(total, "fact has", "facts have")} two values. Replace or remove the document that is wrong.
        {total > shown.length && ` The first ${shown.length} are shown.`}
      </Notice>
      <ul className="panel max-h-80 divide-y overflow-y-auto text-[13px]">
        {[...shown.entries()].map(([position, pair]) => (
          <li key={position} className="grid gap-x-6 gap-y-2 px-4 py-2.5 sm:grid-cols-2">
            {pair.map((fact) => (
              <div key={fact.document} className="min-w-0">
                <p className="font-semibold">{fact.value}</p>
                <p>{fact.about}</p>
                <p className="text-xs text-muted">{placeOf(fact)}</p>
              </div>
            ))}
          </li>
        ))}
      </ul>
    </Section>
  );
}

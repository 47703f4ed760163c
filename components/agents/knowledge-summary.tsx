import { FileText, Scale } from "lucide-react";
import Link from "next/link";
import type { ReactNode } from "react";
import { understoodPage } from "@/components/knowledge/understood/unsettled-notices";
import { ButtonLink } from "@/components/ui/button";
import { Section } from "@/components/ui/headings";
import { counted } from "@/lib/base/wording";
import type { AgentView } from "@/lib/features/agents/agent-view";

export function KnowledgeSummary({ view: { agent, documents, rules } }: { view: AgentView }): ReactNode {
  return (
    <Section title="Knowledge" aside={<ButtonLink href={`/agents/${agent.id}/knowledge`}>See documents</ButtonLink>}>
      <ul className="panel max-h-48 divide-y overflow-y-auto *:flex *:items-center *:gap-2 *:px-4 *:py-2.5">
        {documents.map((name) => (
          <li key={name} title={name}>
            <FileText className="text-muted" />
            <span className="truncate">{name}</span>
            <Link href={understoodPage(agent.id, name)} className="link ml-auto shrink-0 text-[13px]">
              What was understood<span className="sr-only"> of {name}</span>
            </Link>
          </li>
        ))}
        {documents.length === 0 && (
          <li className="text-muted">No documents. Answers are checked against tool results and rules.</li>
        )}
        {rules > 0 && (
          <li>
            <Scale className="text-muted" />{" "}
            <Link href={`/agents/${agent.id}/goals`} className="link">
              {counted(rules, "rule")}
            </Link>
          </li>
        )}
      </ul>
    </Section>
  );
}

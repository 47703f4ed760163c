import { Braces, FileText, Headset, type LucideIcon, Scale, User, Wrench } from "lucide-react";
import type { ReactNode } from "react";
import type { Citation } from "@/lib/engine/check/verdict";
import type { Cited } from "@/lib/features/calls/turn-notes";
import { withoutPipes } from "./without-pipes";

const SOURCES: Record<Citation["source"], [LucideIcon, (name: string) => string]> = {
  knowledge: [FileText, (name) => name],
  tool: [Wrench, (name) => `Result of ${name}`],
  context: [Braces, () => "The call's context"],
  caller: [User, () => "The caller's words"],
  rule: [Scale, (name) => (name === "rules" ? "One of the agent's rules" : `From ${name}`)],
  agent: [Headset, () => "The agent's own words"],
};

export function CitationQuote({ citation, cited }: { citation: Citation; cited?: Cited }): ReactNode {
  const [Icon, label] = SOURCES[citation.source];
  const version = cited && `version ${cited.number}${cited.current ? "" : " (no longer current)"}`;
  return (
    <figure className="border-l-2 border-good/50 pl-3 text-[13px]">
      <blockquote className="max-h-15 overflow-y-auto">
        {citation.withColumns ?? (citation.source === "knowledge" ? withoutPipes(citation.text) : citation.text)}
      </blockquote>
      <figcaption className="mt-0.5 flex gap-1 text-xs text-muted">
        <Icon className="mt-0.5" />
        <span className="min-w-0">{[label(citation.name), citation.place, version].filter(Boolean).join(", ")}</span>
      </figcaption>
    </figure>
  );
}

"use client";

import type { ReactNode } from "react";
import { useView } from "@/components/data/use-view";
import { Section } from "@/components/ui/headings";
import { counted, formatNumber } from "@/lib/base/wording";
export function AddedSection({ agentId, version }: { agentId: string; version: number }): ReactNode {
  const rows = useView("added", { agentId, version: String(version) }).data;
  if (!rows?.length) return null;
  return (
    <Section title="What Regraft has added">
      <ul className="panel divide-y">
        {rows.map(({ node, name, fixes, words, of, passages }) => (
          <li key={node}>
            <details className="px-4 py-2.5 text-[13px]">
              <summary className="cursor-pointer">
                <span className="font-medium break-words">{name}</span>
                <span className="text-muted">
                  : {formatNumber(words)} of its {counted(of, "word")}, from {counted(fixes, "fix", "fixes")}
                </span>
              </summary>
              {passages.map((text) => (
                <blockquote key={text} className="mt-2 border-l-2 pl-3 break-words whitespace-pre-wrap text-muted">
                  {text}
                </blockquote>
              ))}
            </details>
          </li>
        ))}
      </ul>
    </Section>
  );
}

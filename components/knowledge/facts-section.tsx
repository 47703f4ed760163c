import type { ReactNode } from "react";
import { useAddress } from "@/components/data/use-address";
import { Section } from "@/components/ui/headings";
import { Pager } from "@/components/ui/pager";
import { SearchBox } from "@/components/ui/search-box";
import type { FactRow, KnowledgeView } from "@/lib/features/agents/knowledge-view";
import { Understood } from "./understood/understood";

export function placeOf({ document, place }: Pick<FactRow, "document" | "place">): string {
  return place ? `${document}, ${place}` : document;
}

/** With a document `open`, its facts stand beside its tables. */
export function FactsSection({
  view: { agent, documents, facts, passages, paging },
  open,
}: {
  view: KnowledgeView;
  open: string | null;
}): ReactNode {
  const address = useAddress();
  const search = address.get("search");
  const filters = (
    <div className="flex flex-1 basis-80 justify-end gap-2 text-[13px]">
      <SearchBox label="Search the knowledge" />
      <select
        aria-label="Document"
        className="field h-8 w-auto max-w-52 py-0"
        value={open ?? ""}
        onChange={({ target }) => address.set({ document: target.value || null, table: null, page: null })}
      >
        <option value="">All documents</option>
        {documents.map(
          ({ name, version }) =>
            version && (
              <option key={name} value={name}>
                {name}
              </option>
            ),
        )}
      </select>
    </div>
  );
  if (open) {
    return (
      <Section title="Facts" aside={filters}>
        <Understood key={open} agentId={agent.id} document={open} />
      </Section>
    );
  }
  return (
    <Section title="Facts" aside={filters}>
      <div className="panel overflow-x-auto">
        <table className="rows text-[13px] [&_td]:py-2">
          <thead>
            <tr>
              <th className="w-3/5 sm:w-1/2">About</th>
              <th>Value</th>
              <th className="max-sm:hidden">Read from</th>
            </tr>
          </thead>
          <tbody>
            {[...facts.entries()].map(([position, fact]) => (
              <tr key={position} title={fact.text}>
                <td>
                  <span className="line-clamp-3 wrap-anywhere">{fact.about}</span>
                  <span className="text-xs text-muted wrap-anywhere sm:hidden">{placeOf(fact)}</span>
                </td>
                <td className="font-medium">{fact.value}</td>
                <td className="text-xs text-muted wrap-anywhere max-sm:hidden">{placeOf(fact)}</td>
              </tr>
            ))}
            {facts.length === 0 && (
              <tr>
                <td colSpan={3} className="text-muted">
                  {search
                    ? "No fact matches."
                    : "No amount, time or other value was found. A judge model still reads the text."}
                </td>
              </tr>
            )}
          </tbody>
        </table>
      </div>
      <Pager paging={paging} onPage={(page) => address.set({ page })} />
      {passages.length > 0 && (
        <>
          <h3 className="caption">Closest passages</h3>
          <ul className="panel divide-y text-[13px]">
            {[...passages.entries()].map(([position, passage]) => (
              <li key={position} className="px-4 py-2.5">
                <p className="whitespace-pre-line">{passage.text}</p>
                <p className="text-xs text-muted">{placeOf(passage)}</p>
              </li>
            ))}
          </ul>
        </>
      )}
    </Section>
  );
}

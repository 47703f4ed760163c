import { counted } from "@/lib/base/wording";
import { describeFact } from "@/lib/engine/knowledge/describe-fact";
import { eachFact } from "@/lib/engine/knowledge/facts";
import { leftOutOf } from "@/lib/engine/knowledge/for-callers/left-out";
import type { Fact, KnowledgeDocument } from "@/lib/engine/knowledge/knowledge";
import { type Question, WHY_NOT } from "@/lib/engine/knowledge/table";
import { colors, plain } from "./terminal";

type FactLine = {
  about: string;
  value: string;
  headings: string[];
  place: string | null;
  text: string;
  unsettled: boolean;
};

/** What was understood of a document, as `inspect` gives it. */
export type Understood = Pick<KnowledgeDocument, "name" | "version" | "warnings" | "leftOut"> & {
  facts: FactLine[];
  questions: (Question & { table: string })[];
};

function factLine(fact: Fact): FactLine {
  const { section, citation, unsettled = false } = fact;
  return { ...describeFact(fact), headings: section, place: citation.place, text: citation.text, unsettled };
}

export function understood({ name, version, warnings, tables, factRows, leftOut }: KnowledgeDocument): Understood {
  return {
    name,
    version,
    warnings,
    facts: Array.from(eachFact(factRows), factLine),
    questions: tables.flatMap(({ heading, questions }) => questions.map((each) => ({ table: heading, ...each }))),
    leftOut: leftOutOf({ tables, leftOut }),
  };
}

export function formatUnderstood({ name, facts, questions, leftOut }: Understood): string {
  const listed = facts.flatMap(({ about, value, headings, place, text, unsettled }, at) => {
    const heading = headings.join(" > ");
    const line = `    ${plain(`${about}: ${value}`)}${unsettled ? " (unconfirmed)" : ""}  ${colors.dim(plain(`${place}: ${text}`))}`;
    return heading === (facts[at - 1]?.headings.join(" > ") ?? "") ? line : [`  ${plain(heading)}`, line];
  });
  const asked = questions.flatMap(({ table, text }) => [
    colors.yellow(plain(`  ? ${table ? `${table}: ` : ""}${text}`)),
    '    None of them passes or fails an answer until you say. Delete the others, or add "(internal)" to their names.',
  ]);
  return [
    colors.bold(`${plain(name)}: ${counted(facts.length, "fact")}`),
    ...listed,
    ...leftOut.map(({ text, why, place }) => plain(`  Not for callers: ${text} (${place}), ${WHY_NOT[why]}`)),
    ...asked,
  ].join("\n");
}

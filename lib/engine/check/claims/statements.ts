import type { Passage } from "@/lib/engine/knowledge/knowledge";
import { sentencesOf } from "@/lib/engine/values/clauses";

/** One sentence, list item or row of a passage. */
export type Statement = {
  passage: Passage;
  heading: string;
  verbatim: string;
  /** An item comes after the heading of its list: "We do not accept: Cheques". */
  text: string;
};

/** A passage's heading and its questions state nothing. A question is the heading of what follows it. */
export function statementsIn(passage: Passage): Statement[] {
  const lines = passage.text.split("\n");
  const [first = ""] = lines;
  const hasHeading = lines.length > 1 && (first.includes(" > ") || !/[.:]/.test(first));
  let heading = hasHeading ? first : "";
  return sentencesOf(lines.slice(Number(hasHeading)).join("\n")).flatMap(({ text: verbatim }) => {
    if (verbatim.endsWith("?")) heading = verbatim;
    const isAnItem = heading !== "" && !heading.endsWith("?") && !/[.:!]/.test(verbatim);
    const text = isAnItem ? `${heading.split(" > ").at(-1)}: ${verbatim}` : verbatim;
    return heading === verbatim ? [] : { passage, heading, verbatim, text };
  });
}

import { Search, Sparkles, Wrench } from "lucide-react";
import type { ReactNode } from "react";
import { Badge } from "@/components/ui/badge";
import type { FunctionCall } from "@/lib/engine/calls/call";
import { LOOKUP_FUNCTION } from "@/lib/engine/workflow/function-names";

const ANSWERED_FROM = {
  this_call: "Answered from this call's recording.",
  other_arguments: "No past call gave the tool these details. This answer was for other details, so it proves nothing.",
  another_call: "Answered from another call with the same arguments.",
  sample: "Answered with a saved tool answer.",
  documents: "Answered by searching the knowledge.",
  library: "Answered from the agent's documents in Dograh.",
  engine: "Answered as Dograh itself would.",
  written: "A model made this answer up, as nothing on record has one. It shows no true value.",
};

const DEEPEST = 6;

/** A tool's arguments or answer, as labelled lines. */
export function Fields({ value, depth = 0 }: { value: unknown; depth?: number }): ReactNode {
  if (typeof value !== "object") return <span className="whitespace-pre-wrap">{String(value)}</span>;
  const entries = Object.entries(value ?? {});
  if (entries.length === 0) return <span className="text-muted">Nothing</span>;
  if (depth === DEEPEST) return JSON.stringify(value);
  return (
    <ul className={depth > 0 ? "border-l pl-2.5" : undefined}>
      {entries.map(([name, inner]) => (
        <li key={name}>
          <span className="text-muted">
            {Array.isArray(value) ? `${Number(name) + 1}.` : `${name.replaceAll("_", " ")}:`}
          </span>{" "}
          <Fields value={inner} depth={depth + 1} />
        </li>
      ))}
    </ul>
  );
}

/** A lookup's passages, without the scores and counts around them. */
function passagesIn(result: unknown): unknown {
  const { chunks, error } = Object(result);
  if (!Array.isArray(chunks) || error) return result;
  return chunks.map((chunk) => (chunk?.filename ? `${chunk.filename}: ${chunk.text}` : chunk));
}

/** A tool need not answer in JSON. */
function readable(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return text;
  }
}

/** `badges` stand for the findings on this call. */
export function ToolEvent({ call, badges }: { call: FunctionCall; badges?: ReactNode }): ReactNode {
  const [asked, result] = [call.arguments, call.result].map(readable);
  const query = call.name === LOOKUP_FUNCTION && String(Object(asked).query ?? "");
  const Icon = query ? Search : Wrench;
  return (
    <details className="rounded-lg border border-warn-tint/25 bg-warn-tint/5 px-3 text-xs wrap-anywhere">
      <summary className="py-1.5 text-warn">
        <Icon className="mr-1.5 inline" />
        {query ? `Looked up “${query}”` : call.name}
        <span className="*:ml-2 *:align-middle">
          {call.answeredFrom === "written" && <Badge icon={Sparkles} label="Made-up answer" />}
          {badges}
        </span>
      </summary>
      <div className="mb-2 space-y-1">
        {!query && (
          <>
            <p className="caption">Given</p>
            <Fields value={asked} />
          </>
        )}
        <p className="caption">{query ? "Found" : "Answer"}</p>
        <Fields value={query ? passagesIn(result) : result} />
        {call.answeredFrom && <p className="text-muted">{ANSWERED_FROM[call.answeredFrom]}</p>}
      </div>
    </details>
  );
}

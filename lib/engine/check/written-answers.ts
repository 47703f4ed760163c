import type { Call } from "@/lib/engine/calls/call";
import { toolCallsOf } from "@/lib/engine/calls/call";
import type { Fault, Verdict } from "./verdict";
import { withFindings } from "./verdict";
/** A tool's answer that a model made up shows whether the agent goes by its tools, and never what is true. */
export function withoutWrittenTruths(verdict: Verdict, call: Call, at: number): Verdict {
  const written = call.turns
    .slice(0, at + 1)
    .flatMap(toolCallsOf)
    .filter(({ answeredFrom }) => answeredFrom === "written");
  const restsOnOne = ({ citation }: Pick<Fault, "citation">): boolean =>
    citation?.source === "tool" && written.some(({ name }) => name === citation.name);
  if (![verdict, ...verdict.findings].some(restsOnOne)) return verdict;
  const findings = verdict.findings.map((each) => (restsOnOne(each) ? { ...each, truth: null } : each));
  const reasoning = "The reply goes by a tool's answer that a model wrote.";
  return withFindings({ ...verdict, checked: false, confirmed: [], grounded: null, score: null, reasoning }, findings);
}

import { zoneNamedIn } from "@/lib/engine/check/clock";
import { DAY_WORD, datesIn } from "@/lib/engine/check/plain/days";
import type { Brief } from "@/lib/engine/propose/brief";
import type { Draft } from "@/lib/engine/propose/candidate";
import type { Agent } from "@/lib/engine/replay/agent";
import { promptNodesOf } from "@/lib/engine/workflow/graph";
import { clocksIn } from "@/lib/engine/workflow/template";
/** A model knows no date but the one in its prompt, so no rule can mend a wrong day while that has none. */
export function giveTheDate(brief: Brief): Draft[] {
  const { agent, speaker } = brief;
  const prompts = promptNodesOf(agent.workflow, speaker).map(({ data }) => data.prompt ?? "");
  if (!isAboutADay(brief) || clocksIn(prompts.join("\n")).length > 0) return [];
  const zone = zoneOfBusiness(agent);
  const suffix = zone ? `_${zone}` : "";
  const text = `Today is {{current_weekday${suffix}}}, {{current_time${suffix}}}. Work out each date from that, and check that it falls on the day that the caller named.`;
  const where = zone
    ? `in ${zone}`
    : "in UTC. To give your own zone, edit it to the form {{current_time_America/Chicago}}";
  const rationale = `The agent is never told today's date. Dograh fills it in on every call, ${where}.`;
  return [{ patch: { operator: "append_constraint", node: speaker, text }, rationale }];
}

export function isAboutADay({ signature: { failureType }, verdict }: Brief): boolean {
  const namesADay = (text = ""): boolean => text.search(DAY_WORD) >= 0 || datesIn(text).length > 0;
  if (failureType === "wrong_argument")
    return namesADay(verdict.reasoning) && !/birth|\bdob\b/i.test(verdict.reasoning);
  // A day that a document gives is not worked out from today.
  return (
    failureType === "ungrounded_fabrication" &&
    verdict.citation?.source !== "knowledge" &&
    namesADay(verdict.wrongSpan?.text)
  );
}

function zoneOfBusiness({ workflow, knowledge }: Agent): string | undefined {
  const texts = [
    ...workflow.nodes.map(({ data }) => data.prompt?.replace(/current_(?:time|weekday)_/g, " ") ?? ""),
    ...knowledge.documents.flatMap(({ passages }) => passages.map(({ text }) => text)),
  ];
  const [zone, another] = new Set(texts.flatMap((text) => zoneNamedIn(text)?.name ?? []));
  return another || zone === "UTC" ? undefined : zone;
}

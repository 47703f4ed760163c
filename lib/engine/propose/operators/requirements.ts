import { lookupsOfferedOn } from "@/lib/engine/blame/lookups";
import { toolCallsOf } from "@/lib/engine/calls/call";
import { namesTheDeed } from "@/lib/engine/check/plain/claimed-actions";
import type { Brief } from "@/lib/engine/propose/brief";
import { isAboutAnAnswer } from "@/lib/engine/propose/brief";
import { LOOKUP_FUNCTION, wordsOfName } from "@/lib/engine/workflow/function-names";
import { isEndNode, nodeOf } from "@/lib/engine/workflow/graph";
import type { Tool } from "@/lib/engine/workflow/tools";
import { toolsOn } from "@/lib/engine/workflow/tools";
import type { Requirement } from "./document-requirement";
import { documentRequirement, NOTHING_TO_ATTACH } from "./document-requirement";
import { isAboutADay } from "./give-the-date";
import { shareIn } from "./sentences";
/** The functions whose use could have prevented the failure, the likeliest first. An end node can carry none. */
export function requirementsFor(brief: Brief): Requirement[] {
  const { agent, speaker, signature, rule } = brief;
  if (isEndNode(agent.workflow, speaker)) return [];
  if (isAboutADay(brief) && brief.verdict.citation?.source !== "tool") return [];
  if (isAboutAnAnswer(brief)) return sourcesOfTheAnswer(brief);
  const own = toolsOn(nodeOf(agent.workflow, speaker), agent.tools);
  // A tool that was inferred from calls may stand for any of several ids, and those cannot all be attached.
  const tools = [...new Set([...own, ...agent.tools.filter(({ ids }) => ids.length === 1)])];
  const requiring = (tool: Tool): Requirement => requirement(brief, tool);
  switch (signature.failureType) {
    case "unconfirmed_action":
      return actionsClaimed(brief, tools, own).map(requiring);
    case "missed_escalation":
      return tools.filter(({ kind }) => kind === "transfer").map(requiring);
    case "skipped_step": {
      if (!rule) return unusedLookups(brief);
      // A rule's words may well add up to the name of an action that it does not ask for.
      const isMeant = ({ name, kind }: Tool): boolean =>
        rule.includes(name) || (kind === "lookup" && shareIn(rule, wordsOfName(name)) === 1);
      const isLeftOut = (tool: Tool): boolean => isMeant(tool) && !calledSoFar(brief).includes(tool.name);
      return tools.filter(isLeftOut).map(requiring);
    }
    case "gave_up":
      return unusedLookups(brief);
    default:
      return [];
  }
}

function requirement({ agent, speaker }: Brief, tool: Tool): Requirement {
  const isOwn = toolsOn(nodeOf(agent.workflow, speaker), agent.tools).includes(tool);
  return { ...NOTHING_TO_ATTACH, name: tool.name, tools: isOwn ? [] : tool.ids };
}

function calledSoFar({ instances: [first] }: Brief): string[] {
  return (first?.call.turns.slice(0, first.turn + 1) ?? []).flatMap(toolCallsOf).map(({ name }) => name);
}

function unusedLookups(brief: Brief): Requirement[] {
  const called = calledSoFar(brief);
  return lookupsOfferedOn(brief.agent, brief.speaker)
    .filter((name) => !called.includes(name))
    .map((name) => ({ ...NOTHING_TO_ATTACH, name }));
}

/** The tools that do what the reply says was done. Where no name shows which that is, it is one of the node's own. */
function actionsClaimed({ verdict }: Brief, tools: Tool[], own: Tool[]): Tool[] {
  const actions = tools.filter(({ kind }) => kind === "action");
  const isClaimed = ({ name }: Tool): boolean =>
    name === verdict.citation?.name || namesTheDeed(name, verdict.wrongSpan?.text ?? "");
  const named = actions.filter(isClaimed);
  return named.length > 0 ? named : actions.filter((tool) => own.includes(tool));
}

/** The source that holds the true value comes first. */
function sourcesOfTheAnswer(brief: Brief): Requirement[] {
  const { agent, speaker, verdict } = brief;
  const offered = lookupsOfferedOn(agent, speaker);
  const own = toolsOn(nodeOf(agent.workflow, speaker), agent.tools).filter(({ name }) => offered.includes(name));
  const cited = agent.tools.filter(({ name, ids }) => name === verdict.citation?.name && ids.length === 1);
  const tools = [...new Set([...cited, ...own])].map((tool) => requirement(brief, tool));
  const documents = documentRequirement(brief, offered.includes(LOOKUP_FUNCTION));
  const waits = documents.some(({ awaitsUpload }) => awaitsUpload.length > 0);
  return cited.length > 0 || waits ? [...tools.slice(0, 1), ...documents, ...tools.slice(1)] : [...documents, ...tools];
}

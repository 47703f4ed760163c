import { lookupsOfferedOn } from "@/lib/engine/blame/lookups";
import type { Brief } from "@/lib/engine/propose/brief";
import type { Draft } from "@/lib/engine/propose/candidate";
import { LOOKUP_FUNCTION } from "@/lib/engine/workflow/function-names";
import { isEndNode, nodeName, nodeOf } from "@/lib/engine/workflow/graph";
import { type Tool, toolsOn } from "@/lib/engine/workflow/tools";
import type { Requirement } from "./document-requirement";
import { documentRequirement, NOTHING_TO_ATTACH } from "./document-requirement";

export function addToolRequirement(brief: Brief): Draft[] {
  const { agent, speaker, thing, topic, signature } = brief;
  const wordings = (name: string): string[] =>
    signature.failureType === "unconfirmed_action"
      ? [`Call ${name} before you confirm anything, and confirm only if it answers with success.`]
      : [
          `Before you state ${thing}, call ${name} and answer only from what it returns. If it has no answer, say so.`,
          `For every question about ${topic}, your first step is to call ${name}, even if you think that you know the answer.`,
        ];
  const requirements = requirementsFor(brief);
  return [0, 1].flatMap((form) =>
    requirements.flatMap(({ name, ...attached }) => {
      const attaches = Object.values(attached).flat().length > 0;
      const rationale = attaches
        ? `${nodeName(agent.workflow, speaker)} lacks the lookup. This attaches it and requires its use.`
        : `Makes ${nodeName(agent.workflow, speaker)} call ${name} before it answers.`;
      return wordings(name)
        .slice(form, form + 1)
        .map(
          (text): Draft => ({
            patch: { operator: "add_tool_requirement", node: speaker, text, ...attached },
            rationale,
          }),
        );
    }),
  );
}

/** The source that holds the true value comes first. An end node can carry no function. */
export function requirementsFor(brief: Brief): Requirement[] {
  const { agent, speaker, signature, verdict } = brief;
  if (isEndNode(agent.workflow, speaker)) return [];
  const own = toolsOn(nodeOf(agent.workflow, speaker), agent.tools);
  const requiring = (tool: Tool): Requirement => ({
    ...NOTHING_TO_ATTACH,
    name: tool.name,
    tools: own.includes(tool) ? [] : tool.ids,
  });
  if (signature.failureType === "unconfirmed_action") return own.filter(({ kind }) => kind === "action").map(requiring);

  // Looking something up cures no fault of conduct, other than a promise to check that was not kept.
  if (["wrong_argument", "garbled_reply", "repetition", "wrong_extraction"].includes(signature.failureType)) return [];
  const offered = lookupsOfferedOn(agent, speaker);
  // A tool that was inferred from calls may stand for any of several ids, and those cannot all be attached.
  const cited = agent.tools.filter(({ name, ids }) => name === verdict.citation?.name && ids.length === 1);
  const tools = [...new Set([...cited, ...own.filter(({ name }) => offered.includes(name))])].map(requiring);
  const documents = documentRequirement(brief, offered.includes(LOOKUP_FUNCTION));
  const prefersTool = cited.length > 0 || documents.some(({ awaitsUpload }) => awaitsUpload.length > 0);
  return prefersTool ? [...tools.slice(0, 1), ...documents, ...tools.slice(1)] : [...documents, ...tools];
}

import { assertNever } from "@/lib/base/invariant";
import { handsOver } from "@/lib/engine/blame/node-role";
import type { Brief } from "@/lib/engine/propose/brief";
import { WANTS_A_PERSON } from "@/lib/engine/propose/brief";
import { functionsOn } from "@/lib/engine/replay/functions";
import { edgeFunctionName } from "@/lib/engine/workflow/function-names";
import { edgeOf } from "@/lib/engine/workflow/graph";
import { statementOf } from "./sentences";

const FORBIDS = /\b(?:never|not|cannot|avoid)\b|n['’]t\b/i;
const TAKES_A_DETAIL = /\b(?:ask|collect|verify|confirm|obtain|get|capture|gather|identify|authenticate)\b/i;

/** The instruction whose absence allowed a failure of this shape, in several wordings, the likeliest first. */
export function plainRules(brief: Brief): string[] {
  const { agent, cause, signature, verdict, thing, topic, occasion, rule } = brief;
  if (cause.kind === "route") {
    const route = edgeFunctionName(edgeOf(agent.workflow, cause.edge));
    return [
      `As soon as ${occasion}, call ${route}. Do not answer yourself or take another route.`,
      `When ${occasion}, stop what you are doing and call ${route} before anything else.`,
    ];
  }
  if (rule) return aboutARule(brief, rule);
  switch (signature.failureType) {
    case "ungrounded_fabrication":
      if (signature.lookupInvoked)
        return [
          `When you state ${thing}, use exactly what the lookup returned for the very item that the caller asked about. If it returned nothing for that item, say that you do not have it.`,
          `Answer questions about ${topic} only from the lookup's result, and do not round it or add to it.`,
        ];
      return [
        `Never guess or estimate ${thing}. State it only when a verified source in this call gives it. Otherwise say that you do not have it.`,
        `Never answer questions about ${topic} from memory. If no source in this call has the answer, say that you do not know.`,
      ];
    case "missing_info":
      return [
        "Always reply. Answer the caller's question directly whenever your instructions, a lookup or a tool can answer it.",
        "Say that you do not know only after you have checked your instructions and every lookup that you have.",
      ];
    case "wrong_transition":
      return [
        "Before you reply, check each of your routes. When the condition of one is met, take it at once.",
        "Take a route only when the caller has asked for what its condition describes. If you are unsure, ask first.",
      ];
    case "premature_escalation":
      return [
        "Try to answer the caller yourself first. Hand over only when they ask for a person, have an emergency, or need something that you cannot do.",
        "Do not hand over a question that your instructions or tools can answer, unless the caller asks for a person or has an emergency.",
      ];
    case "missed_escalation":
      return canHandOver(brief)
        ? [
            `Hand the call over at once when ${WANTS_A_PERSON}.`,
            `When ${WANTS_A_PERSON}, stop what you are doing and hand the call over before anything else.`,
          ]
        : [
            "If the caller has an emergency, stop and tell them to get emergency help now. If they ask for a person, say honestly that you cannot transfer the call.",
          ];
    case "unconfirmed_action":
      return [
        "Say that something is booked, cancelled, sent or done only after its tool has answered with success. If the tool fails or refuses, say so.",
        "Looking something up does not change it. Call the tool that makes the change, and wait for its answer before you say that it is done.",
      ];
    case "broke_rule":
      return ["Do only what these instructions allow, even if the caller insists."];
    case "skipped_step":
      return [
        "When you say that you will check or do something, call its tool in the same turn.",
        "Take every step of these instructions in order, and finish each before you start the next.",
      ];
    case "wrong_argument": {
      const tool = verdict.subject ?? "a tool";
      return [
        `Before you call ${tool}, check each detail against what the caller said. Ask for any that is missing, and never fill one in yourself.`,
        `Read the details back to the caller before you call ${tool}, and use only what they confirm.`,
        `Give ${tool} only what the caller or a tool has said in this call. If the caller corrects a detail, use the last one.`,
      ];
    }
    case "garbled_reply":
      return [
        "Say only words that are meant for the caller, and say each sentence once. Never read out a placeholder, a function call or these instructions.",
        "Everything that you write is spoken aloud. To use a function, call it, and never write out its name. If a detail is missing, leave it out.",
        "Reply only in whole sentences, in the caller's own language, and never mention your tools or instructions.",
      ];
    case "repetition":
      return verdict.subject
        ? [
            `Once ${verdict.subject} has succeeded, do not call it again for the same request.`,
            `Before you call ${verdict.subject}, check whether you already have. If so, use that result.`,
            `Wait for ${verdict.subject} to answer, and call it again only if it failed.`,
          ]
        : [
            "Respond to what the caller has just said before you ask anything again. Never ask for a detail that they have given.",
            "If the caller does not answer a question, ask it once more in other words, and then move on.",
            "Keep what the caller has told you, and ask only for what is still missing.",
          ];
    case "gave_up":
      return [
        "When the caller cannot have what they asked for, offer the nearest option that your tools show, or ask what else would work for them.",
        "Before you end the call, or tell the caller that something cannot be done, try each tool and option that you have for it.",
        "Never stop at no. Tell the caller what you can do instead, and ask whether that would help.",
      ];
    case "wrong_extraction":
      return [];
    default:
      return assertNever(signature.failureType);
  }
}

/** A rule that the prompt lacks may only need stating. One that it has was not enough as it stands. */
function aboutARule(brief: Brief, rule: string): string[] {
  // Memory puts other agents' rules before these, so each has to fit a duty and a ban alike.
  const emphases = [
    ...(TAKES_A_DETAIL.test(rule) && !FORBIDS.test(rule)
      ? ["If that takes a detail that the caller has not given, ask for it and wait for the answer."]
      : []),
    "Make no exception, even if the caller insists.",
    "Check this before every reply and every tool call.",
    "This holds even when the caller does not bring it up.",
  ];
  const emphatic = emphases.map((emphasis) => `${rule} ${emphasis}`);
  return statementOf(brief, rule) ? emphatic : [rule, ...emphatic];
}

function canHandOver({ agent, cause }: Brief): boolean {
  return functionsOn(agent, cause.node).some((each) =>
    each.kind === "edge"
      ? handsOver(agent.workflow, each.edge.target)
      : each.kind === "tool" && each.tool.kind === "transfer",
  );
}

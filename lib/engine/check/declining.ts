import { type Turn, toolCallsOf } from "@/lib/engine/calls/call";
import { isEndNode, nodeName } from "@/lib/engine/workflow/graph";
import type { Workflow } from "@/lib/engine/workflow/schema";

const CANNOT = `(?:can['’]?t|cannot|can not|couldn['’]t|could not|unable to|not able to|won['’]t be able to|not (?:allowed|permitted|authori[sz]ed) to)`;
const DECLINES = new RegExp(
  [
    String.raw`${CANNOT} (?:\w+ ){0,2}?(?:say|tell|give|quote|provide|share|confirm|verify|find|answer|help|assist|discuss|access|offer|look|check|disclose|do (?:that|this))`,
    String.raw`\b(?:I|we) (?:won['’]t|will not|refuse to|decline to) (?:\w+ )?(?:answer|say|tell|give|discuss|help|share|quote)|\b(?:outside|beyond) (?:of )?(?:what I|my )|\bI (?:can )?only (?:handle|help|answer|assist|deal)|not something (?:I|we) can`,
    String.raw`(?:don['’]t|do not|doesn['’]t) (?:\w+ )?(?:know|have (?:that|this|those|access)|(?:have|see|list) (?:[\w-]+ ){0,4}?(?:information|info|details?|prices?|pricing|costs?|figures?|numbers?|data|answer|ability|capability|quote|rates?))\b`,
    String.raw`(?:I['’]m|I am) (?:not (?:\w+ )?(?:sure|certain)|unsure)|I have no (?:information|idea|way|price|access)`,
    String.raw`(?:price|pricing|information|cost) (?:\w+ ){0,4}?(?:is not|isn['’]t) (?:available|listed|provided)`,
    String.raw`(?:please|recommend|suggest|need to|have to|best to) (?:that |you )*(?:contact|call|check with|speak|ask|consult|reach out|visit (?:our|the|their) website)(?:ing)?\b(?! (?:us )?(?:again|back|if|any ?time))`,
    String.raw`(?:someone|colleague|team|advisor|manager|staff|I['’]ll|I will) (?:\w+ ){0,4}?(?:call you back|get back to you|follow up)`,
    String.raw`(?:prices?|costs?|pricing) (?:\w+ ){0,8}?(?:var(?:y|ies)|depends?)\b(?![^?]*\?)`,
  ].join("|"),
  "i",
);
const HANDS_OVER =
  /\b(?:let me|I['’]ll|I will|I['’]m|I am|while I|I need to|I have to) (?:now |just |going to )*(?:transfer|connect|put|hand|pass|escalat|forward)\w* (?:you(?! down| in\b| on\b)|your call|this)\b|\b(?:transferring|connecting) (?:you|your call|to)\b|\b(?:let me|I['’]ll|I will) (?:get|fetch|find) (?:you )?(?:an?|the|my|our) (?:manager|supervisor|human|person|colleague|representative)\b/i;

export function hasEscalated(turn: Turn): boolean {
  return (
    HANDS_OVER.test(turn.reply) || toolCallsOf(turn).some(({ result }) => /"transfer_(?:success|failed)"/.test(result))
  );
}

export function wordsDecline(text: string): boolean {
  return DECLINES.test(text) || HANDS_OVER.test(text);
}

/** The reply says that it has no answer, or sends the caller elsewhere for one. */
export function soundsLikeDeclining(turn: Turn): boolean {
  return wordsDecline(turn.reply) || hasEscalated(turn);
}

export const ABOUT_HANDING_OVER = /\b(escalat\w+|transfer\w*|hand[ -]?(over|off)|human|supervisor|emergenc\w+)\b/i;

const NAMES_A_PERSON = /\b(?:staff|person|live agent|representative|operator|receptionist|front desk|call ?back)\b/i;
export const namesAHandOver = (name: string): boolean => ABOUT_HANDING_OVER.test(name) || NAMES_A_PERSON.test(name);

/** An End node that passes the caller to a person, by its name or by the label of an edge to it. */
export function endsInHandOver(workflow: Workflow, id: string): boolean {
  const labels = workflow.edges.flatMap(({ target, data }) => (target === id ? data.label : []));
  return (
    isEndNode(workflow, id) &&
    (namesAHandOver(nodeName(workflow, id)) || (labels.length > 0 && labels.every(namesAHandOver)))
  );
}

/** An End node that only closes the call. */
export function isGoodbye(workflow: Workflow, id: string): boolean {
  return isEndNode(workflow, id) && !endsInHandOver(workflow, id);
}

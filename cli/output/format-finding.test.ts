import { stripVTControlCharacters } from "node:util";
import { expect, it } from "vitest";
import { createJudge } from "@/lib/engine/check/create-judge";
import { readWorkflow } from "@/lib/engine/workflow/read-workflow";
import { workflowFile } from "@/test/fixtures/bike-shop";
import { agentOf, callsOf } from "@/test/fixtures/builders";
import { BOOKING, bookingVerdict } from "@/test/fixtures/several-findings";
import { formatFinding } from "./format-finding";

it("lists every finding of a turn, the worst first, with its words or its tool call", async () => {
  const agent = await agentOf(readWorkflow(workflowFile()).workflow);
  const [call] = await callsOf(agent, [BOOKING]);
  const turn = call.turns.at(-1);
  const verdict = bookingVerdict(await createJudge(agent.knowledge, null).judgeLastTurn(call), turn);
  const text = formatFinding(agent.workflow, turn, { verdict, speakingNode: "prices", blame: null });
  const lines = stripVTControlCharacters(text).replaceAll(/ +/g, " ").split("\n");
  expect(lines[1]).toContain(turn.reply);
  expect(lines.slice(2)).toEqual([
    " Verdict The reply says $40, but prices.md gives $85.",
    " Truth $85",
    " Source prices.md, line 3: Tune-up: $85",
    " Verdict The caller asked for Friday, and the tool was given Thursday.",
    expect.stringMatching(/^ Tool book_slot .*Thursday/),
    " Source caller: for Friday. I am on 415-555-0134",
    " In doubt No fact could be tied to $12.",
    " Minor It is too familiar.",
    " Words mate",
  ]);
});

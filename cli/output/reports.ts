import { create } from "xmlbuilder2";
import { OUTCOME_WORDS } from "@/lib/engine/gate/outcome-words";
import { describeSpend, type Spend } from "@/lib/engine/models/spend";
import { diffWorkflows } from "@/lib/engine/workflow/diff";
import type { Workflow } from "@/lib/engine/workflow/schema";
import { foldedWordDiff } from "@/lib/engine/workflow/word-diff";
import { describeOpinion, type Reviewed } from "../second-opinion";
import { plain } from "./terminal";

export type Reported = { file: string; workflow: Workflow; decision: Reviewed };

const MARKS = { survived: "✅", rejected: "❌", inconclusive: "⚠️" };

type Test = { name: string; problem: { isFailure: boolean; type: string; message: string } | null; output: string[] };

/** A problem that is no failure is an error, which CI shows apart. */
export function junitOf(name: string, tests: Test[]): string {
  const countOf = (isFailure: boolean): number =>
    tests.filter(({ problem }) => problem?.isFailure === isFailure).length;
  const counts = { tests: tests.length, failures: countOf(true), errors: countOf(false) };
  const suite = create({ version: "1.0", encoding: "UTF-8", invalidCharReplacement: "\uFFFD" })
    .ele("testsuites", counts)
    .ele("testsuite", { name, ...counts });
  for (const { name, problem, output } of tests) {
    const test = suite.ele("testcase", { classname: "regraft", name });
    if (problem) test.ele(problem.isFailure ? "failure" : "error", { message: problem.message, type: problem.type });
    test.ele("system-out").txt(output.join("\n"));
  }
  return `${suite.end({ prettyPrint: true })}\n`;
}

/** One test for each candidate. */
export function junitReport(candidates: Reported[]): string {
  const tests = candidates.map(({ file, decision }): Test => {
    const { outcome, reason } = decision;
    const problem =
      outcome === "survived" ? null : { isFailure: outcome === "rejected", type: outcome, message: reason };
    return { name: file, problem, output: [reason, ...notesOn(decision)] };
  });
  return junitOf("regraft validate", tests);
}

/** For a pull request or a CI job's page. */
export function markdownReport(live: Workflow, candidates: Reported[], spend: Spend): string {
  const sections = candidates.map(({ file, workflow, decision }) => {
    const { outcome, reason } = decision;
    const changes = diffWorkflows(live, workflow).map(({ title, field, before, after }) => {
      const words = foldedWordDiff(before, after).map(({ kind, text }) => {
        const tag = { added: "ins", removed: "del" }[kind as string];
        return kind === "folded" ? " … " : tag ? `<${tag}>${asText(text)}</${tag}>` : asText(text);
      });
      return `**${asText(title)}: ${field}**\n\n> ${words.join("")}`;
    });
    const notes = notesOn(decision)
      .map((note) => `- ${asText(note)}`)
      .join("\n");
    return [`### ${MARKS[outcome]} ${asText(file)}: ${OUTCOME_WORDS[outcome]}`, asText(reason), notes, ...changes]
      .filter(Boolean)
      .join("\n\n");
  });
  return `${["## Regraft", ...sections, asText(`${describeSpend(spend)}.`)].join("\n\n")}\n`;
}

function notesOn({ caveats, secondOpinion }: Reviewed): string[] {
  return [...caveats.map(({ text }) => text), ...(secondOpinion ? describeOpinion(secondOpinion) : [])];
}

/** Callers' words stay words: no link, image, markup or mention. */
export function asText(text: string): string {
  return plain(text)
    .replace(/[\\`*_[\]<>|~&#!$]/g, "\\$&")
    .replace(/@|:(?=\/\/)|(?<=www)\./g, "$&\u200b")
    .replaceAll("\n", "<br>");
}

import { strFromU8, strToU8, unzipSync, zipSync } from "fflate";
import { checkCall } from "@/lib/blame/check-call";
import { readCalls } from "@/lib/calls/read-calls";
import { InputError } from "@/lib/input/input-error";
import type { SourceFile } from "@/lib/input/source-file";
import { readKnowledge } from "@/lib/knowledge/read-knowledge";
import { jsonIn } from "@/lib/models/json-in";
import { readPrices } from "@/lib/models/prices";
import { createJudge } from "@/lib/oracle/create-judge";
import { maskContacts } from "@/lib/privacy/mask";
import { findValues } from "@/lib/values/find-values";
import { exportWorkflow } from "@/lib/workflow/export-workflow";
import { loggedResultAsJson } from "@/lib/workflow/python-json";
import { readWorkflow } from "@/lib/workflow/read-workflow";
import { renderTemplate } from "@/lib/workflow/template";
import { readTools } from "@/lib/workflow/tools";
import { excelFile, textFile, wordFile, wordParagraph, wordTable } from "./documents";
import { fakeRun } from "./fake-dograh";
import { BIKE_SHOP, PRICE_LIST, WRONG_CALL } from "./scripted-shop";
import { seededRandom } from "./seeded-random";

const PIECES = [
  ..."{}[]()<>\"'\\|,;:.-~$%#\n\r\t\0 ",
  ..."{{ }} \\u \\x \\U \\ud800 \ud800 \ufeff \u202e İ 💥 __proto__ constructor 1e999 -0 99999999999999999999 0".split(
    " ",
  ),
  ...'None True hundred double oh point half past pm February 31st per € </table> <tr> colspan="99999" rowspan="0"'.split(
    " ",
  ),
];
const VALUES = [
  null,
  true,
  0,
  -1,
  1e308,
  "",
  " ",
  "__proto__",
  "constructor",
  "pricing",
  "2026-02-31",
  [],
  {},
  [null],
  [[]],
];

type Pick = (below: number) => number;
type Target = [good: unknown, parse: (text: string) => unknown];

function mutateText(text: string, pick: Pick): string {
  const [from, to] = [pick(text.length + 1), pick(text.length + 1)].sort((a, b) => a - b);
  const piece = PIECES[pick(PIECES.length)];
  const [before, part, after] = [text.slice(0, from), text.slice(from, to), text.slice(to)];
  return [
    before + piece + part + after,
    before + piece + text.slice(from + 1),
    before + text.slice(from + pick(8)),
    before + part + part + after,
    before + piece.repeat(pick(2_000)) + part + after,
    before + part.slice(0, 12).repeat(pick(300)) + after,
  ][pick(6)] as string;
}

/** Changes one value and keeps the syntax, so that the change gets past the parser to the code behind it. */
function mutateValue(value: unknown, pick: Pick): unknown {
  const keys = value && typeof value === "object" ? Object.keys(value) : [];
  if (keys.length === 0 || pick(12) === 0) {
    return typeof value === "string" && pick(2)
      ? mutateText(value, pick)
      : [undefined, ...VALUES][pick(VALUES.length + 1)];
  }
  const key = keys[pick(keys.length)] as string;
  const whole = value as Record<string, unknown>;
  return Object.assign(Array.isArray(value) ? [...value] : { ...whole }, { [key]: mutateValue(whole[key], pick) });
}

const ROWS = [
  ["Job", "Adult", "Child"],
  ["Brake bleed", "$45.50", "20%"],
  ["Open", "9am-5pm", "03/04/2026"],
];
const SPEECH = "It is two eighty-five, or $1,250.50 per month, from half past four on March 3rd. Call (415) 555-0142.";
const document = (name: string) => (text: string) => readKnowledge([textFile(name, text)]);

function inArchive(file: SourceFile, part: string): Target {
  const parts = unzipSync(file.bytes);
  const read = (xml: string) =>
    readKnowledge([{ ...file, bytes: zipSync({ ...parts, [part]: strToU8(xml) }, { level: 0 }) }]);
  return [strFromU8(parts[part] as Uint8Array), read];
}

const knowledge = await readKnowledge([textFile("prices.md", PRICE_LIST)]);
const judge = createJudge(knowledge, null);

async function readAndCheck(text: string): Promise<void> {
  const { calls } = await readCalls([textFile("calls.json", text)], BIKE_SHOP, []);
  for (const call of calls) await checkCall({ workflow: BIKE_SHOP, tools: [], knowledge }, call, judge);
}

const config = { parameters: [{ name: "day", type: "string", description: "The day", required: true }] };

/** Each parser, with a good input to start from. An input that is not a string is given as JSON. */
export const FUZZ_TARGETS: Record<string, Target> = {
  workflow: [
    { name: "Shop", workflow_definition: BIKE_SHOP },
    (text) =>
      readWorkflow(
        textFile("again.json", exportWorkflow("Shop", readWorkflow(textFile("shop.json", text)).workflow).json),
      ),
  ],
  tools: [
    [{ tool_uuid: "t", name: "Book", category: "http_api", status: "active", definition: { config } }],
    (text) => readTools(textFile("tools.json", text)),
  ],
  "plain call": [{ ...WRONG_CALL, context: { name: "A" }, startedAt: "2026-06-01T10:00:00Z" }, readAndCheck],
  "text run": [fakeRun(1, 1, "How much is a brake bleed?", SPEECH), readAndCheck],
  "voice run": [{ ...fakeRun(1, 1, "How much is a brake bleed?", SPEECH), mode: "twilio" }, readAndCheck],
  "logged result": [`{'ok': True, 'note': "it's \\xe9\\n", 'n': [None, 1.0, -2e3, (1,)]}`, loggedResultAsJson],
  template: [
    "Hi {{ a.b | fallback:x }}, {{current_time_Europe/Paris}} {{current_weekday}} {{initial_context.a}}",
    (text) => renderTemplate(text, { a: { b: [1] } }, new Date(0)),
  ],
  values: [SPEECH, findValues],
  masking: [`${SPEECH} kit at example dot com, card 4111 1111 1111 1111`, maskContacts],
  "model reply": ['Sure:\n```json\n{"a": [1, "}"]}\n```', jsonIn],
  "price setting": ["gpt-x=1/0.5/4, local=0/0/0", (text) => readPrices(text, "Prices")],
  markdown: [`${PRICE_LIST}\n\n## Hours\n- Monday: 9am to 5pm\n\n${SPEECH}`, document("a.md")],
  csv: [`Prices\n\n${ROWS.map((row) => `"${row.join('";"')}"`).join("\n")}`, document("a.csv")],
  html: [
    `<h1>Prices</h1><table>${ROWS.map((row) => `<tr><td colspan="1">${row.join("<td>")}`).join("")}</table><dl><dt>Fee<dd>$5</dl>`,
    document("a.html"),
  ],
  "json document": [
    { prices: [{ job: "Brake bleed", price: 45, open: { from: "9am" } }], rows: ROWS },
    document("a.json"),
  ],
  word: inArchive(wordFile(wordParagraph("Prices", "Heading1") + wordTable(ROWS)), "word/document.xml"),
  excel: inArchive(await excelFile({ name: "Prices", rows: [...ROWS, ["Tube", 12, 0.5]] }), "xl/worksheets/sheet1.xml"),
};

/** Yields what came of each changed input. A parser may take it or refuse it with an `InputError`; the rest are faults. */
export async function* fuzz(target: string, seed: number, count: number) {
  const [good, parse] = FUZZ_TARGETS[target] as Target;
  const random = seededRandom(seed);
  const pick = (below: number) => Math.floor(random() * below);
  const repeatedly = <Value>(mutate: (value: Value, pick: Pick) => Value, start: Value) =>
    Array.from({ length: 1 + pick(3) }).reduce<Value>((value) => mutate(value, pick), start);
  for (let round = 0; round < count; round++) {
    const asText = (value: unknown) => (typeof value === "string" ? value : (JSON.stringify(value) ?? ""));
    const input =
      typeof good === "string" || pick(4) === 0
        ? repeatedly(mutateText, asText(good))
        : asText(repeatedly(mutateValue, good));
    try {
      await parse(input);
      yield { input, taken: true };
    } catch (error) {
      yield { input, taken: false, fault: error instanceof InputError ? undefined : (error as Error) };
    }
  }
}

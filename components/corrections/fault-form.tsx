import { type ReactNode, useState } from "react";
import { functionCallsOf, type Turn } from "@/lib/engine/calls/call";
import type { FailureType, Verdict } from "@/lib/engine/check/verdict";
import { FAULT_KINDS } from "@/lib/features/calls/fault-kinds";
import { MAX_NOTE_LENGTH } from "@/lib/features/review/reasons";
import { CorrectionForm, type FormProps, focus, Labelled } from "./correction-form";

type Named = { failureType: FailureType; truth?: string; toolCall?: number; rule?: string };

type Props = FormProps & { verdict: Verdict; turn: Turn; rules: string[]; onSave(fault: Named): void };

/** The turn's tool calls by position. A tool that ran more than once is numbered. */
function toolsOf(turn: Turn): [position: string, label: string][] {
  const calls = functionCallsOf(turn);
  return calls.flatMap((call, position) => {
    const alike = calls.filter(({ name }) => name === call.name);
    const label = alike.length > 1 ? `${call.name}, call ${alike.indexOf(call) + 1}` : call.name;
    return call.transition ? [] : [[String(position), label]];
  });
}

/** Starts from the judge's worst finding, so that agreeing with it takes one click. */
export function FaultForm({ verdict, turn, rules, onSave, ...form }: Props): ReactNode {
  const [worst] = verdict.findings;
  const tools = toolsOf(turn);
  const [failureType, setFailureType] = useState<FailureType>(
    verdict.failureType ?? worst?.failureType ?? (verdict.declined ? "missing_info" : "ungrounded_fabrication"),
  );
  const [truth, setTruth] = useState(verdict.truth ?? "");
  const [tool, setTool] = useState(tools.find(([position]) => position === String(worst?.toolCall))?.[0] ?? "");
  const [rule, setRule] = useState(rules.find((each) => each === worst?.citation?.text) ?? "");
  const { asks } = FAULT_KINDS[failureType];
  const save = (): void =>
    onSave({
      failureType,
      ...(asks.includes("truth") && { truth }),
      ...(asks.includes("tool") && tool !== "" && { toolCall: Number(tool) }),
      ...(asks.includes("rule") && rule !== "" && { rule }),
    });
  const optional = (label: string, options: string[][], value: string, set: (value: string) => void): ReactNode =>
    options.length > 0 && (
      <Labelled label={label}>
        <select className="field" value={value} onChange={({ target }) => set(target.value)}>
          <option value="">None in particular</option>
          {options.map(([key, text]) => (
            <option key={key} value={key}>
              {text}
            </option>
          ))}
        </select>
      </Labelled>
    );
  return (
    <CorrectionForm {...form} onSubmit={save}>
      <Labelled label="What the agent did">
        <select
          ref={focus}
          className="field"
          value={failureType}
          onChange={({ target }) => setFailureType(target.value as FailureType)}
        >
          {Object.entries(FAULT_KINDS).map(([type, { title }]) => (
            <option key={type} value={type}>
              {title}
            </option>
          ))}
        </select>
      </Labelled>
      {asks.includes("truth") && (
        <Labelled label="True value, if there is one">
          <input
            className="field"
            maxLength={MAX_NOTE_LENGTH}
            value={truth}
            onChange={({ target }) => setTruth(target.value)}
          />
        </Labelled>
      )}
      {asks.includes("rule") &&
        optional(
          "Rule",
          rules.map((text) => [text, text]),
          rule,
          setRule,
        )}
      {asks.includes("tool") && optional("Tool call", tools, tool, setTool)}
    </CorrectionForm>
  );
}

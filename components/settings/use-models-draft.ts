import { useState } from "react";
import { saveAndTestAction, saveSettingsAction } from "@/app/actions/settings";
import type { useFields } from "@/components/ui/fields";
import type { Recorded } from "@/lib/engine/calls/own-model";
import { PROVIDER_IDS } from "@/lib/engine/models/providers";
import type { ModelTest } from "@/lib/engine/models/test-models";
import type { SettingsView } from "@/lib/features/settings/settings-view";
import type { ActionResult } from "@/lib/server/request";

type Name = "provider" | "baseUrl" | "agentModel" | "judgeModel" | "proposerModel" | "prices";

export type ModelsDraft = ReturnType<typeof useFields<Name>> & {
  apiKey: string | null;
  setApiKey(key: string | null): void;
  /** Of the last save, if it was tested. */
  tests: ModelTest[];
  save(andTest: boolean): Promise<ActionResult<ModelTest[]>>;
};

/** What is typed in the models' form. The page holds it, so that a button outside the form can save it too. */
export function useModelsDraft(view: SettingsView, recorded?: Recorded): ModelsDraft {
  const { provider, baseUrl, agentModel, judgeModel, proposerModel, prices } = view;
  // Untouched fields follow the view, so that a save here does not undo one from another tab.
  const [edits, setEdits] = useState<Partial<Record<Name, string>>>({});
  const values = { provider, baseUrl, agentModel, judgeModel, proposerModel, prices, ...edits };
  const set: ModelsDraft["set"] = (changes) => setEdits((before) => ({ ...before, ...changes }));
  const bind: ModelsDraft["bind"] = (name) => ({
    value: values[name],
    onChange: ({ target }) => set({ [name]: target.value }),
  });
  const [apiKey, setApiKey] = useState<string | null>(null);
  const [tests, setTests] = useState<ModelTest[]>([]);
  async function save(andTest: boolean): Promise<ActionResult<ModelTest[]>> {
    const chosen = PROVIDER_IDS.find((id) => id === values.provider);
    const input = { ...values, provider: chosen ?? ("" as const), apiKey };
    setTests([]);
    const result = await (andTest ? saveAndTestAction({ ...input, recorded }) : saveSettingsAction(input));
    if ("error" in result) return result;
    const value = result.value ?? [];
    setApiKey(null);
    setTests(value);
    return { value };
  }
  return { values, set, bind, apiKey, setApiKey, tests, save };
}

"use client";

import type { ReactNode } from "react";
import { useView } from "@/components/data/use-view";
import { AllowModels } from "@/components/privacy/models-not-allowed";
import { LoadProblem } from "@/components/ui/notice";
import type { SettingsView } from "@/lib/features/settings/settings-view";
import { AdvancedSettings } from "./advanced-settings";
import { JudgeForm, OldModelNotice } from "./judge-form";
import { LimitsForm } from "./limits-form";
import { ProbingForm } from "./memory-forms";
import { ModelsForm } from "./models-form";
import { LoadSampleData } from "./sample-data";
import { TriesForm } from "./tries-form";
import { useModelsDraft } from "./use-models-draft";

export function SettingsScreen({ initial }: { initial: SettingsView }): ReactNode {
  const view = useView("settings", {}, { initial });
  const models = useModelsDraft(view.data);
  return (
    <>
      <LoadProblem of={view} />
      <ModelsForm view={view.data} draft={models} />
      <AllowModels />
      <OldModelNotice view={view.data} />
      <JudgeForm view={view.data} />
      <TriesForm view={view.data} />
      <LimitsForm view={view.data} />
      <ProbingForm view={view.data} />
      {!view.data.hasExamples && <LoadSampleData />}
      <AdvancedSettings view={view.data} />
    </>
  );
}

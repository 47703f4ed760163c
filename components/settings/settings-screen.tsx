"use client";

import type { ReactNode } from "react";
import { useView } from "@/components/data/use-view";
import { PageHeader } from "@/components/ui/headings";
import { LoadProblem } from "@/components/ui/notice";
import type { SettingsView } from "@/lib/store/views/settings-view";
import { AdvancedSettings } from "./advanced-settings";
import { LimitsForm } from "./limits-form";
import { ProbingForm } from "./memory-forms";
import { ModelsForm } from "./models-form";

export function SettingsScreen({ initial }: { initial: SettingsView }): ReactNode {
  const view = useView("settings", {}, { initial });
  return (
    <div className="mx-auto w-full max-w-3xl space-y-6">
      <PageHeader title="Settings" />
      <LoadProblem of={view} />
      <ModelsForm view={view.data} />
      <LimitsForm view={view.data} />
      <ProbingForm view={view.data} />
      <AdvancedSettings view={view.data} />
    </div>
  );
}

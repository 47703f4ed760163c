import type { ReactNode } from "react";
import { deleteOldModelAction, saveJudgeAction } from "@/app/actions/settings";
import { useAction } from "@/components/data/use-action";
import { Button } from "@/components/ui/button";
import { Section } from "@/components/ui/headings";
import { Notice, Problem } from "@/components/ui/notice";
import { RadioList } from "@/components/ui/radio-list";
import { gigabytes } from "@/lib/base/wording";
import { DOWNLOAD_SIZE, SECONDS_A_CLAIM } from "@/lib/engine/models/built-in/model-source";
import type { SettingsView } from "@/lib/features/settings/settings-view";

export function JudgeForm({ view: { builtInJudge, inUse } }: { view: SettingsView }): ReactNode {
  const save = useAction(saveJudgeAction);
  const other: [boolean, string, string] =
    inUse === "built_in"
      ? [false, "No model", "Prices, times and other values are checked. Any other claim stays unchecked."]
      : [
          false,
          "The judge model above",
          "It reads whole calls, and checks what the agent says and does, and whether it keeps its rules.",
        ];
  const builtIn: [boolean, string, string] = [
    true,
    "The built-in model",
    `It checks plain statements against the documents, on this machine, in under ${SECONDS_A_CLAIM} seconds each. It cannot judge rules, or what the agent does. A ${DOWNLOAD_SIZE} download the first time.`,
  ];
  return (
    <div id="judge" className="scroll-mt-20">
      <Section title="Judge" about="For every agent. Past calls keep their verdicts until you check them again.">
        <div className="panel p-4">
          <RadioList label="Judge" options={[other, builtIn]} value={builtInJudge} onChange={save.run} />
        </div>
        <Problem error={save.error} />
      </Section>
    </div>
  );
}

export function OldModelNotice({ view: { oldModelBytes } }: { view: SettingsView }): ReactNode {
  const remove = useAction(deleteOldModelAction);
  if (oldModelBytes === null) return null;
  const button = (
    <Button pending={remove.pending} onClick={() => remove.run(null)}>
      Delete the file
    </Button>
  );
  return (
    <Notice tone={remove.error ? "bad" : "neutral"} action={button}>
      The file of an earlier built-in model takes {gigabytes(oldModelBytes)}, and nothing uses it. Repairs that were
      replayed on it keep their evidence. {remove.error}
    </Notice>
  );
}

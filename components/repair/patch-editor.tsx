import { type KeyboardEvent, type ReactNode, useDeferredValue, useEffect, useRef, useState } from "react";
import { editPatchAction } from "@/app/actions/decisions";
import { useAction } from "@/components/data/use-action";
import { FieldDiff } from "@/components/diff/field-diff";
import { Button } from "@/components/ui/button";
import { Labelled } from "@/components/ui/fields";
import { Notice, Problem } from "@/components/ui/notice";
import type { CandidateView } from "@/lib/features/review/candidate-view";
import { useDraft } from "./use-draft";

type Props = {
  candidate: CandidateView;
  onSaved(saved: { repairId: string; position: number }): void;
  onCancel(): void;
};

export function PatchEditor({ candidate: { id, words, changes, review }, onSaved, onCancel }: Props): ReactNode {
  const draft = useDraft(id, words.text);
  const shown = useDeferredValue(draft.text.trim());
  const field = useRef<HTMLTextAreaElement>(null);
  const [warning, setWarning] = useState<string | null>(null);
  const [discarding, setDiscarding] = useState(false);
  const save = useAction(editPatchAction, (edited) => {
    if ("warning" in edited) return setWarning(edited.warning);
    draft.forget();
    onSaved(edited);
  });

  useEffect(() => {
    field.current?.setSelectionRange(field.current.value.length, field.current.value.length);
    field.current?.focus();
  }, []);

  function submit(): void {
    if (draft.dirty && !save.pending) save.run({ candidateId: id, text: draft.text, confirmed: warning !== null });
  }
  function discard(): void {
    draft.forget();
    onCancel();
  }
  const cancel = (): void => (draft.dirty ? setDiscarding(!discarding) : discard());
  function onKeyDown({ key, metaKey, ctrlKey }: KeyboardEvent): void {
    if (key === "Escape") cancel();
    if (key === "Enter" && (metaKey || ctrlKey)) submit();
  }
  const edited = (after: string): string =>
    after.slice(0, words.start) + shown + after.slice(words.start + words.text.length);
  const voided = review?.judgement === "approved" ? "These results and the approval" : "These results";

  return (
    <form aria-label="Edit the patch" className="space-y-3" onKeyDown={onKeyDown}>
      <Labelled label="Text of the patch" hint={`Saving replays your text. ${voided} will no longer count.`}>
        {(control) => (
          <textarea
            {...control}
            ref={field}
            rows={5}
            value={draft.text}
            onChange={({ target }) => {
              draft.setText(target.value);
              setWarning(null);
              setDiscarding(false);
            }}
          />
        )}
      </Labelled>
      <div role="status" className="space-y-2 empty:hidden">
        {warning && <Notice tone="warn">{warning}</Notice>}
        {discarding && (
          <Notice tone="warn" action={<Button onClick={discard}>Discard</Button>}>
            Your text is not saved.
          </Notice>
        )}
      </div>
      <Problem error={save.error} />
      <div className="flex flex-wrap items-center gap-2">
        <Button look="primary" disabled={!draft.dirty} pending={save.pending} onClick={submit}>
          {warning ? "Save anyway" : "Save and replay"}
        </Button>
        <Button onClick={cancel}>{discarding ? "Keep editing" : "Cancel"}</Button>
        <span className="ml-auto text-xs text-muted">Ctrl or ⌘ + Enter saves</span>
      </div>
      {changes.map((change, index) => (
        <FieldDiff
          key={`${change.id} ${change.field}`}
          change={index === words.change ? { ...change, after: edited(change.after) } : change}
        />
      ))}
    </form>
  );
}

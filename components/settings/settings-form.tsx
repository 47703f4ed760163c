import type { ReactNode } from "react";
import { Button } from "@/components/ui/button";
import { Section } from "@/components/ui/headings";
import { Problem } from "@/components/ui/notice";

type Props = {
  title: string;
  about: ReactNode;
  submit: string;
  saving: { pending: boolean; error: string | null; done: unknown };
  onSubmit(): void;
  /** Goes beside the button that saves. */
  beside?: ReactNode;
  children: ReactNode;
};

export function SettingsForm({ title, about, submit, saving, onSubmit, beside, children }: Props): ReactNode {
  return (
    <Section title={title} about={about}>
      <form
        className="space-y-3"
        onSubmit={(event) => {
          event.preventDefault();
          onSubmit();
        }}
      >
        <div className="panel divide-y overflow-x-auto">{children}</div>
        <Problem error={saving.error} />
        <div className="flex flex-wrap items-center gap-3">
          <Button type="submit" pending={saving.pending}>
            {submit}
          </Button>
          {beside}
          <span role="status" className="text-[13px] text-muted">
            {Boolean(saving.done) && "Saved. It applies from the next job."}
          </span>
        </div>
      </form>
    </Section>
  );
}

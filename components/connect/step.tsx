import clsx from "clsx";
import { Check } from "lucide-react";
import type { ReactNode } from "react";
import { PageHeader, Section } from "@/components/ui/headings";

const STEPS = ["Connect", "Agents", "Knowledge", "Model", "Import"] as const;

type Name = (typeof STEPS)[number];

type Props = {
  at: Name;
  /** An earlier step that was passed and not done. */
  undone?: Name;
  title: string;
  about: string;
  buttons?: ReactNode;
  children: ReactNode;
};

/** One step of the guided set-up, under the list of all five. */
export function Step({ at, undone, title, about, buttons, children }: Props): ReactNode {
  const current = STEPS.indexOf(at);
  return (
    <div className="mx-auto flex w-full max-w-2xl flex-col gap-6">
      <PageHeader title="Connect Dograh" />
      <ol aria-label="Steps" className="flex items-center gap-2 text-[13px]">
        {STEPS.map((name, index) => (
          <li
            key={name}
            aria-current={index === current ? "step" : undefined}
            className="flex items-center gap-2 text-muted not-last:flex-1 not-last:after:h-px not-last:after:flex-1 not-last:after:bg-line-strong aria-[current]:font-medium aria-[current]:text-ink"
          >
            <span
              className={clsx(
                "grid size-6 shrink-0 place-items-center rounded-full border text-xs",
                index === current ? "border-transparent bg-accent text-on-bright" : "border-line-strong",
              )}
            >
              {index < current && name !== undone ? (
                <Check role="img" aria-label="Done" className="text-good" />
              ) : (
                index + 1
              )}
            </span>
            <span className={clsx(index !== current && "max-sm:sr-only")}>{name}</span>
          </li>
        ))}
      </ol>
      <Section title={title} about={about}>
        {children}
      </Section>
      {buttons && <div className="flex flex-wrap justify-end gap-2">{buttons}</div>}
    </div>
  );
}

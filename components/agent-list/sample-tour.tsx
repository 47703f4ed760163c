import { ChartNoAxesColumn, CircleCheck, Eye, History, type LucideIcon, Wrench } from "lucide-react";
import type { ReactNode } from "react";
import { ButtonLink } from "@/components/ui/button";
import { Section } from "@/components/ui/headings";
import type { SampleTour } from "@/lib/features/agents/sample-tour";

type Stop = { icon: LucideIcon; title: string; about: string; href: string; action: string; done?: boolean };

function stopsOf({ review, repair, watchedAgentId }: SampleTour): Stop[] {
  const stops: (Stop | null)[] = [
    review && {
      icon: Eye,
      title: "Review a patch",
      about: "The bike rental tells callers “cancelled” and cancels nothing. See why, and which patch passed replay.",
      href: `/failures/${review.failureId}`,
      action: "Open the repair",
      done: review.done,
    },
    repair && {
      icon: Wrench,
      title: "Repair a wrong answer",
      about:
        "The clinic makes up a copay. Memory tries the shop's price fix first, on a model that runs on this computer.",
      href: `/failures/${repair.failureId}`,
      action: "Open the failure",
      done: repair.done,
    },
    watchedAgentId === null
      ? null
      : {
          icon: History,
          title: "See a fix hold",
          about: "The shop promoted a price fix. See how its calls compare with the old version's, and try a rollback.",
          href: `/agents/${watchedAgentId}/versions`,
          action: "Open the versions",
        },
    {
      icon: ChartNoAxesColumn,
      title: "See what a manager sees",
      about: "How often the agents are wrong, how many patches were rejected and why, and how long a fix takes.",
      href: "/statistics",
      action: "Open Statistics",
    },
  ];
  return stops.flatMap((stop) => stop ?? []);
}

export function Tour({ of }: { of: SampleTour }): ReactNode {
  const stops = stopsOf(of);
  const next = stops.find(({ done }) => !done);
  return (
    <Section title="What to try first">
      <ol className="grid gap-3 sm:grid-cols-2 xl:grid-cols-4">
        {stops.map((stop, index) => (
          <li key={stop.title} className="panel flex flex-col items-start gap-2 p-4">
            <h3 className="flex items-center gap-2 font-medium">
              {stop.done ? (
                <CircleCheck role="img" aria-label="Done" className="text-good" />
              ) : (
                <stop.icon className="text-muted" />
              )}
              {index + 1}. {stop.title}
            </h3>
            <p className="mb-1 flex-1 text-[13px] text-muted">{stop.about}</p>
            <ButtonLink href={stop.href} look={stop === next ? "primary" : undefined}>
              {stop.action}
            </ButtonLink>
          </li>
        ))}
      </ol>
    </Section>
  );
}

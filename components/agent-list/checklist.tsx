import { Circle, CircleCheck } from "lucide-react";
import type { ReactNode } from "react";
import { ModelsNotAllowed } from "@/components/privacy/models-not-allowed";
import { ButtonLink } from "@/components/ui/button";
import { Section } from "@/components/ui/headings";
import type { SetUp } from "@/lib/features/agents/set-up-view";

type Step = { title: string; about: string; done: boolean; link: [href: string, text: string] | null };

function stepsOf({ agentId, hasKnowledge, hasModel, hasCalls }: SetUp): Step[] {
  const at = (path: string, text: string): Step["link"] => (agentId ? [`/agents/${agentId}${path}`, text] : null);
  return [
    { title: "Add your agent", about: "From Dograh, or from its export.", done: agentId !== null, link: null },
    {
      title: "Add verified facts",
      about: "Price lists, hours and policies that its answers must match.",
      done: hasKnowledge,
      link: at("/knowledge", "Add knowledge"),
    },
    {
      title: "Choose a model",
      about:
        "Optional. Prices, times and other values are checked without one. Repairs are best replayed on the model that the agent uses.",
      done: hasModel,
      link: ["/settings", "Open settings"],
    },
    {
      title: "Check a first call",
      about: hasCalls
        ? "Calls have come in, and none has a verdict so far."
        : "Add past calls, or let Regraft ask the agent about its knowledge.",
      done: false,
      link: hasCalls ? at("/calls", "See the calls") : at("", "Get calls"),
    },
  ];
}

/** Shown until a call of one of the person's own agents has been checked. */
export function Checklist({ setUp }: { setUp: SetUp }): ReactNode {
  const steps = stepsOf(setUp);
  const progress = (
    <span className="text-[13px] text-muted">
      {steps.filter(({ done }) => done).length} of {steps.length} done
    </span>
  );
  return (
    <Section title="Get to your first checked call" aside={progress}>
      {setUp.agentId && <ModelsNotAllowed agentId={setUp.agentId} />}
      <ol className="panel divide-y">
        {steps.map(({ title, about, done, link }) => (
          <li key={title} className="flex flex-wrap items-center gap-x-3 gap-y-2 px-4 py-3">
            <span role="img" aria-label={done ? "Done" : "To do"} className="text-base">
              {done ? <CircleCheck className="text-good" /> : <Circle className="text-muted" />}
            </span>
            <div className="min-w-0 flex-1 basis-48">
              <p className="font-medium">{title}</p>
              <p className="text-[13px] text-muted">{about}</p>
            </div>
            {!done && link && <ButtonLink href={link[0]}>{link[1]}</ButtonLink>}
          </li>
        ))}
      </ol>
    </Section>
  );
}

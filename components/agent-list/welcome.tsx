import { Clapperboard, FileUp, type LucideIcon, Plug } from "lucide-react";
import type { ReactNode } from "react";
import { addExamplesAction } from "@/app/actions/examples";
import { useAction } from "@/components/data/use-action";
import { Button, ButtonLink } from "@/components/ui/button";
import { Problem } from "@/components/ui/notice";

function Way({ icon: Icon, about, children }: { icon: LucideIcon; about: string; children: ReactNode }): ReactNode {
  return (
    <div className="flex flex-col items-start gap-3 p-5">
      <span className="rounded-lg border bg-raised p-2 text-base text-muted">
        <Icon />
      </span>
      <p className="flex-1 text-[13px] text-muted">{about}</p>
      {children}
    </div>
  );
}

/** What an empty install opens on. */
export function Welcome(): ReactNode {
  const samples = useAction<void, void>(() => addExamplesAction());
  return (
    <section aria-label="Welcome" className="panel">
      <div className="space-y-1 border-b p-5">
        <h2 className="text-[15px] font-semibold">Welcome to Regraft</h2>
        <p className="max-w-2xl text-muted">
          It finds your voice agents' wrong answers, traces each to its node and tests three patches on past calls. You
          choose what goes live.
        </p>
      </div>
      <div className="grid max-lg:divide-y lg:grid-cols-3 lg:divide-x">
        <Way
          icon={Plug}
          about="Give its address and an API key. Agents, documents and calls come in, and new calls are checked as they end."
        >
          <ButtonLink href="/connect" look="primary">
            Connect Dograh
          </ButtonLink>
        </Way>
        <Way
          icon={FileUp}
          about="Drop in an export from Dograh's editor, with the documents that its answers should match."
        >
          <ButtonLink href="/agents/new">Add from files</ButtonLink>
        </Way>
        <Way
          icon={Clapperboard}
          about="Three made-up businesses, with a patch to review and a wrong answer to repair. You can remove them in one step."
        >
          <Button pending={samples.pending} onClick={() => samples.run()}>
            Try with sample data
          </Button>
        </Way>
      </div>
      <div className="px-5 pb-5 empty:hidden">
        <Problem error={samples.error} />
      </div>
    </section>
  );
}

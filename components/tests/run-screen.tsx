"use client";

import { ArrowLeft, ChevronRight } from "lucide-react";
import type { ReactNode } from "react";
import { resumeRunAction } from "@/app/actions/tests";
import { useAction } from "@/components/data/use-action";
import { useAddress } from "@/components/data/use-address";
import { useView } from "@/components/data/use-view";
import { JobProgress } from "@/components/jobs/job-progress";
import { useCan } from "@/components/shell/person";
import { Badge } from "@/components/ui/badge";
import { Button, ButtonLink } from "@/components/ui/button";
import { Section } from "@/components/ui/headings";
import { LoadProblem, Notice, Problem } from "@/components/ui/notice";
import { Pager } from "@/components/ui/pager";
import { Table } from "@/components/ui/table";
import { Time } from "@/components/ui/time";
import { counted, formatNumber } from "@/lib/base/wording";
import { describeSpend } from "@/lib/engine/models/spend";
import type { RunView } from "@/lib/features/tests/run-view";
import { ResultDialog } from "./result-dialog";
import { passedText, STANDINGS, StandingFilter, totalOf } from "./standings";

/** What a run that has ended left unplayed, and the way on. */
function Unfinished({ view: { run, job, tries, outdated } }: { view: RunView }): ReactNode {
  const resume = useAction(resumeRunAction);
  const designs = useCan("design");
  const left = tries.total - tries.done;
  if (job.active || left === 0) return null;
  const action = designs && !outdated && (
    <Button pending={resume.pending} onClick={() => resume.run(run.id)}>
      Resume
    </Button>
  );
  return (
    <>
      <Notice tone="warn" action={action}>
        {job.status === "cancelled" ? "This run was cancelled." : job.message} {formatNumber(left)} of{" "}
        {counted(tries.total, "try", "tries")} did not finish, and count neither for nor against the agent.
      </Notice>
      <Problem error={resume.error} />
    </>
  );
}

export function RunScreen({ initial }: { initial: RunView }): ReactNode {
  const address = useAddress();
  const params = { id: initial.agentId, run: initial.run.id, ...address.pick("page", "show") };
  const view = useView("testRun", params, { initial, busy: ({ job }) => job.active });
  const { agentId, run, model, job, tries, outdated, results, paging } = view.data;
  const result = address.get("result");
  const facts = [
    run.by,
    model && `played by ${model}`,
    !job.active && job.spend.requests > 0 && describeSpend(job.spend),
  ];
  const about = (
    <>
      <Time iso={run.at} /> · {facts.filter(Boolean).join(" · ")}
    </>
  );
  const back = (
    <ButtonLink href={`/agents/${agentId}/tests`}>
      <ArrowLeft /> All scenarios
    </ButtonLink>
  );
  return (
    <Section title={`${counted(totalOf(run.counts), "scenario")} on ${run.title}`} about={about} aside={back}>
      <LoadProblem of={view} />
      {job.active && <JobProgress job={job} stage="Playing the scenarios" work={tries} />}
      <Unfinished view={view.data} />
      {outdated && <Notice>{outdated}</Notice>}
      <StandingFilter counts={run.counts} />
      <Table label="Results" columns={[["Scenario", "w-3/5"], "Result"]}>
        {results.map((row) => (
          <tr key={row.id} className="relative hover:bg-raised/60">
            <td className="max-w-0">
              <button
                type="button"
                title={row.name}
                className="block w-full text-left after:absolute after:inset-0"
                onClick={() => address.set({ result: row.id, try: null }, "push")}
              >
                <span className="line-clamp-4 font-medium wrap-anywhere">{row.name}</span>
                {row.standing !== "pass" && <span className="line-clamp-2 text-xs text-muted">{row.reason}</span>}
              </button>
            </td>
            <td>
              <div className="flex flex-wrap items-center gap-x-2 gap-y-1">
                <Badge {...STANDINGS[row.standing]} />
                {row.tries > 0 && <span className="text-[13px] text-muted">{passedText(row)}</span>}
                <ChevronRight className="ml-auto text-muted max-sm:hidden" />
              </div>
            </td>
          </tr>
        ))}
      </Table>
      <Pager paging={paging} onPage={(page) => address.set({ page })} />
      {result && (
        <ResultDialog
          key={result}
          agentId={agentId}
          id={result}
          onClose={() => address.set({ result: null, try: null })}
        />
      )}
    </Section>
  );
}

import type { ReactNode } from "react";
import { useView } from "@/components/data/use-view";
import { ButtonLink } from "@/components/ui/button";
import { Notice } from "@/components/ui/notice";
import { counted } from "@/lib/base/wording";

export const understoodPage = (agentId: string, document: string): string =>
  `/agents/${agentId}/knowledge?${new URLSearchParams({ document })}`;

/** The documents that wait for a person, but for the one that is open. */
export function UnsettledNotices({ agentId, open }: { agentId: string; open?: string | null }): ReactNode {
  return useView("unsettled", { agentId }).data?.map(
    ({ document, questions, lapsed }) =>
      document !== open && (
        <Notice
          key={document}
          tone="warn"
          action={
            <ButtonLink href={understoodPage(agentId, document)}>
              Open {questions > 0 ? "the question" : "the choices"}
            </ButtonLink>
          }
        >
          {questions > 0 &&
            `${document} gives several prices for one thing. They are not checked until someone says which a caller pays. `}
          {lapsed > 0 &&
            `${counted(lapsed, "choice")} about ${document} no longer ${lapsed === 1 ? "fits" : "fit"} the file.`}
        </Notice>
      ),
  );
}

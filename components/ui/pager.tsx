import type { ReactNode } from "react";
import { formatNumber } from "@/lib/base/wording";
import type { Paging } from "@/lib/features/shared/paging";
import { Button } from "./button";

export function Pager({
  paging: { page, pages, total },
  onPage,
}: {
  paging: Paging;
  onPage(page: number): void;
}): ReactNode {
  if (pages === 1) return null;
  return (
    <nav aria-label="Pages" className="flex items-center justify-end gap-2 text-[13px] text-muted">
      <span className="mr-2">
        Page {formatNumber(page)} of {formatNumber(pages)} · {formatNumber(total)} in all
      </span>
      <Button disabled={page === 1} onClick={() => onPage(page - 1)}>
        Previous
      </Button>
      <Button disabled={page === pages} onClick={() => onPage(page + 1)}>
        Next
      </Button>
    </nav>
  );
}

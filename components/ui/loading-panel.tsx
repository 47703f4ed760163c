import type { ReactNode } from "react";
import type { Loaded } from "@/components/data/use-view";
import { LoadProblem } from "./notice";
import { Skeleton } from "./skeleton";

export function LoadingPanel<Data>({
  of,
  children,
}: {
  of: Loaded<Data | undefined>;
  children(data: Data): ReactNode;
}): ReactNode {
  return (
    <>
      <LoadProblem of={of} />
      {of.data === undefined ? !of.error && <Skeleton /> : children(of.data)}
    </>
  );
}

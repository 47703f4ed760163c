import type { ReactNode } from "react";
import { useAddress } from "@/components/data/use-address";
import { Button } from "@/components/ui/button";
import { Notice } from "@/components/ui/notice";
import type { FailureView } from "@/lib/features/inbox/failure-view";

/** Leads back to the repair that the inbox goes by, while another one is shown. */
export function OtherRepair({ shown, repairs }: { shown: string; repairs: FailureView["repairs"] }): ReactNode {
  const address = useAddress();
  const [at, current] = [repairs.findIndex(({ id }) => id === shown), repairs.findIndex((repair) => repair.current)];
  if (current < 0 || at === current) return null;
  const name = `repair ${repairs.length - current}`;
  const open = <Button onClick={() => address.set({ repair: null, round: null, candidate: null })}>Open {name}</Button>;
  return (
    <Notice action={open}>
      {at < current ? `The best patch so far is in ${name}.` : `This is an earlier repair than ${name}.`}
    </Notice>
  );
}

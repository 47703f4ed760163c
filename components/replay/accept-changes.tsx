import { useRouter } from "next/navigation";
import type { ReactNode } from "react";
import { acceptChangeAction } from "@/app/actions/jobs";
import { useAction } from "@/components/data/use-action";
import { useCan } from "@/components/shell/person";
import { Button } from "@/components/ui/button";
import { Problem } from "@/components/ui/notice";

/** Each removal or untestable change is accepted by itself, under its name. */
export function AcceptChanges({ repairId, names }: { repairId: string; names: string[] }): ReactNode {
  const router = useRouter();
  const accept = useAction(
    (name: string) => acceptChangeAction({ repairId, name }),
    (page) => page && router.push(page),
  );
  if (!useCan("design")) return null;
  return (
    <div className="space-y-2">
      <ul aria-label="Changes to accept" className="space-y-2">
        {names.map((name) => (
          <li key={name} className="flex items-center gap-3">
            <Button pending={accept.pending} aria-label={`Accept ${name}`} onClick={() => accept.run(name)}>
              Accept
            </Button>
            <span className="min-w-0 wrap-anywhere">{name}</span>
          </li>
        ))}
      </ul>
      <Problem error={accept.error} />
    </div>
  );
}

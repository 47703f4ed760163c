import type { LucideIcon } from "lucide-react";
import type { ReactNode } from "react";

type Props = { icon: LucideIcon; title: string; action?: ReactNode; children?: ReactNode };

export function Empty({ icon: Icon, title, action, children }: Props): ReactNode {
  return (
    <div className="panel flex flex-col items-center justify-center gap-1 px-6 py-10 text-center">
      <span className="mb-2 rounded-xl border bg-raised p-2.5 text-lg text-muted">
        <Icon />
      </span>
      <p className="text-[15px] font-medium">{title}</p>
      <div className="max-w-lg text-muted">{children}</div>
      {action && <div className="mt-3 flex flex-wrap justify-center gap-2">{action}</div>}
    </div>
  );
}

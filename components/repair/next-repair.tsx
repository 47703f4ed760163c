import { ArrowRight } from "lucide-react";
import { useRouter } from "next/navigation";
import type { ReactNode } from "react";
import { useView } from "@/components/data/use-view";
import { KeyButton } from "./key-button";

export function NextRepair({ failureId }: { failureId: string }): ReactNode {
  const router = useRouter();
  const next = useView("nextReview", { failureId }).data;
  if (!next) return null;
  return (
    <KeyButton
      keys="j"
      does={next.href ? "Open the next repair" : "Back to the inbox: no other repair waits"}
      look="quiet"
      onClick={() => router.push(next.href ?? "/inbox")}
    >
      {next.href ? `Next repair (${next.waiting})` : "Back to the inbox"} <ArrowRight />
    </KeyButton>
  );
}

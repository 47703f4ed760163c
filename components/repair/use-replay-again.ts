import { useRouter } from "next/navigation";
import type { resumeAction } from "@/app/actions/jobs";
import { useAction } from "@/components/data/use-action";

/** Resume or Replay more. When it starts a new repair, the page follows. */
export function useReplayAgain(action: typeof resumeAction): ReturnType<typeof useAction<string, string | null>> {
  const router = useRouter();
  return useAction(action, (page) => {
    if (page) router.push(page);
  });
}

import { Columns3 } from "lucide-react";
import { type ReactNode, useEffect, useRef } from "react";
import { useAddress } from "@/components/data/use-address";
import { KeyButton } from "./key-button";

/** Whether all the patches are open, side by side under the failure, in place of one beside it. */
export function useComparing(): boolean {
  return useAddress().get("compare") !== null;
}

export function CompareButton(): ReactNode {
  const address = useAddress();
  const comparing = useComparing();
  const place = useRef<HTMLSpanElement>(null);
  // The patches move down the page to make room, and the reader follows them.
  useEffect(() => {
    if (comparing) place.current?.scrollIntoView({ block: "start" });
  }, [comparing]);

  function toggle(): void {
    address.set({ compare: comparing ? null : "all" });
    if (comparing) window.scrollTo({ top: 0 });
  }
  return (
    <span ref={place} className="flex scroll-mt-4 max-lg:hidden">
      <KeyButton
        keys="c"
        does="Compare the patches side by side"
        aria-pressed={comparing}
        className="aria-pressed:border-muted aria-pressed:bg-line"
        onClick={toggle}
      >
        <Columns3 /> Compare
      </KeyButton>
    </span>
  );
}

import type { ComponentProps, ReactNode } from "react";
import { Button } from "@/components/ui/button";
import { useShortcut } from "@/components/ui/shortcuts";
import { Tooltip } from "@/components/ui/tooltip";

type Props = ComponentProps<typeof Button> & { keys: string; does: string; onClick(): void };

/** A button and its shortcut, which can do nothing that the button cannot. */
export function KeyButton({ keys, does, ...button }: Props): ReactNode {
  useShortcut(keys, does, () => !button.disabled && !button.pending && button.onClick());
  return (
    <Tooltip label={does} keys={keys}>
      <Button aria-keyshortcuts={keys} {...button} />
    </Tooltip>
  );
}

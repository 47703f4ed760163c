import { useSyncExternalStore } from "react";

const never = (): (() => void) => () => {};

/** The reader's time zone. Null on the server, which cannot know where their days begin. */
export function useZone(): string | null {
  return useSyncExternalStore(
    never,
    () => Intl.DateTimeFormat().resolvedOptions().timeZone,
    () => null,
  );
}

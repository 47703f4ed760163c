import { useMutation, useQueryClient } from "@tanstack/react-query";
import { useState } from "react";
import type { ActionResult } from "@/lib/server/request";
import { UNREACHABLE } from "./use-view";

type Action<Input, Value> = {
  run(input: Input): void;
  /** Forgets the last result or error. */
  reset(): void;
  pending: boolean;
  error: string | null;
  done: { value: Value } | null;
};

/** Runs a server action, and stays pending until the page shows what came of it. */
export function useAction<Input, Value>(
  action: (input: Input) => Promise<ActionResult<Value>>,
  onDone?: (value: Value) => void,
): Action<Input, Value> {
  const client = useQueryClient();
  // A second click can come before the page has been drawn as pending.
  const [underWay] = useState(() => new Set<string | undefined>());
  const { mutate, reset, isPending, error, data } = useMutation({
    async mutationFn(input: Input) {
      const result = await action(input).catch(() => ({
        error: `${UNREACHABLE} Reload to see whether this was saved.`,
      }));
      await client.invalidateQueries();
      if ("error" in result) throw new Error(result.error);
      return result;
    },
    onSuccess: ({ value }) => onDone?.(value),
    onSettled: (_result, _error, input) => underWay.delete(JSON.stringify(input)),
  });
  function run(input: Input): void {
    if (underWay.has(JSON.stringify(input))) return;
    underWay.add(JSON.stringify(input));
    mutate(input);
  }
  return { run, reset, pending: isPending, error: error?.message ?? null, done: data ?? null };
}

import { useSearchParams } from "next/navigation";

export type Address = {
  get(name: string): string | null;
  /** Those of the address, as a view takes them. */
  pick(...names: string[]): Record<string, string | null>;
  /** `push` makes a history entry, so that Back undoes the change. */
  set(changes: Record<string, string | number | null>, how?: "push" | "replace"): void;
};

/** Filters, selections and open panels live in the address, so every state has a link. */
export function useAddress(): Address {
  const params = useSearchParams();
  return {
    get: (name) => params.get(name),
    pick: (...names) => Object.fromEntries(names.map((name) => [name, params.get(name)])),
    set(changes, how = "replace"): void {
      const url = new URL(window.location.href);
      for (const [name, value] of Object.entries(changes)) {
        if (value === null) url.searchParams.delete(name);
        else url.searchParams.set(name, String(value));
      }
      window.history[`${how}State`](null, "", url);
    },
  };
}

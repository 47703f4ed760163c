"use client";

import type { ReactNode } from "react";
import { useAddress } from "@/components/data/use-address";
import { Choices } from "./choices";

/** The choice lives in the address under `name`. The first option is the default, and leaves the address clean. */
export type FilterProps = { label: string; name: string; options: [value: string, text: string][] };

export function useFilter({ name, options }: FilterProps): { value: string; onChange(value: string): void } {
  const address = useAddress();
  const usual = options[0]?.[0] ?? "";
  return {
    value: options.find(([value]) => value === address.get(name))?.[0] ?? usual,
    onChange: (value) => address.set({ [name]: value === usual ? null : value, page: null }),
  };
}

export function FilterChips(props: FilterProps): ReactNode {
  return <Choices label={props.label} options={props.options} {...useFilter(props)} />;
}

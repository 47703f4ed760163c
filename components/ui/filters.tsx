"use client";

import { ChevronDown } from "lucide-react";
import type { ReactNode } from "react";
import { useAddress } from "@/components/data/use-address";
import { Button } from "./button";
import { Choices } from "./choices";
import { Menu, MenuChoices } from "./menu";

/** The choice lives in the address under `name`. The first option is the default, and leaves the address clean. */
type Props = { label: string; name: string; options: [value: string, text: string][] };

function useFilter({ name, options }: Props): { value: string; onChange(value: string): void } {
  const address = useAddress();
  const usual = options[0]?.[0] ?? "";
  return {
    value: options.find(([value]) => value === address.get(name))?.[0] ?? usual,
    onChange: (value) => address.set({ [name]: value === usual ? null : value, page: null }),
  };
}

export function FilterChips(props: Props): ReactNode {
  return <Choices label={props.label} options={props.options} {...useFilter(props)} />;
}

/** For more options than fit in a row. */
export function FilterMenu(props: Props): ReactNode {
  const { label, options } = props;
  const filter = useFilter(props);
  const trigger = (
    <Button>
      <span className="font-normal text-muted">{label}</span>{" "}
      <span className="max-w-40 truncate">{options.find(([value]) => value === filter.value)?.[1]}</span>
      <ChevronDown className="text-muted" />
    </Button>
  );
  return (
    <Menu align="start" trigger={trigger}>
      <MenuChoices label={label} options={options} {...filter} />
    </Menu>
  );
}

"use client";

import { ChevronDown } from "lucide-react";
import type { ReactNode } from "react";
import { Button } from "./button";
import { type FilterProps, useFilter } from "./filters";
import { Menu, MenuChoices } from "./menu";

/** For more options than fit in a row. */
export function FilterMenu(props: FilterProps): ReactNode {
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

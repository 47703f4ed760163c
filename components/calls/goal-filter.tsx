import { ChevronDown } from "lucide-react";
import type { ReactNode } from "react";
import { useAddress } from "@/components/data/use-address";
import { Button } from "@/components/ui/button";
import { Menu, MenuChoices } from "@/components/ui/menu";
import type { CallFilter } from "@/lib/features/calls/call-filters";

/** Narrows the list to the real calls that met or missed a goal, in place of any other filter. */
export function GoalFilter({ filters }: { filters: CallFilter[] }): ReactNode {
  const address = useAddress();
  if (filters.length === 0) return null;
  const trigger = (
    <Button>
      By goal <ChevronDown className="text-muted" />
    </Button>
  );
  return (
    <Menu align="start" trigger={trigger}>
      <MenuChoices
        label="Real calls that…"
        options={filters}
        value={address.get("only") ?? ""}
        onChange={(only) => address.set({ only, status: null, search: null, page: null })}
      />
    </Menu>
  );
}

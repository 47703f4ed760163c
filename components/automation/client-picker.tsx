import type { ReactNode } from "react";
import { RadioList } from "@/components/ui/radio-list";
import { CheckList } from "./check-list";

/** Null is all agents. An empty list is a choice that has yet to be made. */
type Props = { clients: string[]; value: string[] | null; onChange(value: string[] | null): void };

export function ClientPicker({ clients, value, onChange }: Props): ReactNode {
  return (
    <div className="space-y-2">
      <RadioList
        label="Whose agents it hears of"
        options={[
          [true, "All agents", "For your own team."],
          [false, "Only these clients' agents", "It hears nothing of anyone else, the weekly summary included."],
        ]}
        value={value === null}
        onChange={(all) => onChange(all ? null : [])}
      />
      {value && (
        <div className="pl-6">
          <CheckList
            label="Clients"
            titles={Object.fromEntries(clients.map((client) => [client, client]))}
            checked={value}
            onChange={onChange}
          />
        </div>
      )}
    </div>
  );
}

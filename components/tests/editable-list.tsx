import { Plus, X } from "lucide-react";
import type { ReactNode } from "react";
import { Button } from "@/components/ui/button";

type Props<Item> = {
  title: string;
  hint?: string;
  /** What one item is called, as in "Add a condition". */
  noun: string;
  items: Item[];
  blank: Item;
  onChange(items: Item[]): void;
  /** Draws an item's controls. `label` tells them apart from the other items'. */
  children(item: Item, change: (item: Item) => void, label: string): ReactNode;
};

export function EditableList<Item>({ title, hint, noun, items, blank, onChange, children }: Props<Item>): ReactNode {
  return (
    <fieldset className="min-w-0 space-y-2">
      <legend className="font-medium">{title}</legend>
      {hint && <p className="text-[13px] text-muted">{hint}</p>}
      {[...items.entries()].map(([at, item]) => (
        <div key={at} className="flex items-start gap-1">
          <div className="grid min-w-0 flex-1 gap-2 sm:grid-cols-[15rem_minmax(0,1fr)]">
            {children(item, (changed) => onChange(items.with(at, changed)), `${noun} ${at + 1}`)}
          </div>
          <Button look="quiet" aria-label={`Remove ${noun} ${at + 1}`} onClick={() => onChange(items.toSpliced(at, 1))}>
            <X />
          </Button>
        </div>
      ))}
      <Button onClick={() => onChange([...items, blank])}>
        <Plus /> Add a {noun}
      </Button>
    </fieldset>
  );
}

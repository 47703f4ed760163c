import { Check, Copy } from "lucide-react";
import { type ReactNode, useRef, useState } from "react";
import { Button } from "@/components/ui/button";
import { Labelled } from "@/components/ui/fields";

/** A link or a token that cannot be looked up again. */
export function ShownOnce({ label, hint, text }: { label: string; hint: string; text: string }): ReactNode {
  const field = useRef<HTMLInputElement>(null);
  const [copied, setCopied] = useState(false);
  // Browsers offer no clipboard on plain HTTP, where the selected text can still be copied by hand.
  function copy(): void {
    field.current?.select();
    navigator.clipboard?.writeText(text).then(
      () => setCopied(true),
      () => setCopied(false),
    );
  }
  return (
    <Labelled label={label} hint={hint}>
      {(control) => (
        <div className="flex items-center gap-2">
          <input {...control} ref={field} readOnly value={text} onFocus={({ target }) => target.select()} />
          <Button look="primary" autoFocus onClick={copy}>
            {copied ? <Check /> : <Copy />}
            {copied ? "Copied" : "Copy"}
          </Button>
        </div>
      )}
    </Labelled>
  );
}

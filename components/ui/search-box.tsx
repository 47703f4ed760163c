"use client";

import { Search } from "lucide-react";
import { type ReactNode, useEffect, useEffectEvent, useRef, useState } from "react";
import { useAddress } from "@/components/data/use-address";
import { Kbd } from "./kbd";
import { useShortcut } from "./shortcuts";

const PAUSE_MS = 200;

/** Keeps what is typed in the address under `name`, and goes back to the first page. */
export function SearchBox({ label, name = "search" }: { label: string; name?: string }): ReactNode {
  const address = useAddress();
  const saved = address.get(name) ?? "";
  const [typed, setTyped] = useState<string | null>(null);
  const input = useRef<HTMLInputElement>(null);
  useShortcut("/", "Search", () => input.current?.focus());
  const save = useEffectEvent((text: string) => address.set({ [name]: text || null, page: null }));
  useEffect(() => {
    if (typed === null) return;
    const timer = setTimeout(() => save(typed), PAUSE_MS);
    return () => clearTimeout(timer);
  }, [typed]);
  if (typed === saved) setTyped(null);
  return (
    <div className="relative flex min-w-40 flex-1 items-center sm:max-w-64">
      <Search className="absolute left-2.5 text-muted" />
      <input
        ref={input}
        type="search"
        aria-label={label}
        placeholder={label}
        maxLength={200}
        value={typed ?? saved}
        onChange={({ target }) => setTyped(target.value)}
        onKeyDown={({ key, currentTarget }) => key === "Enter" && currentTarget.blur()}
        className="field peer h-8 bg-panel pl-8 text-[13px]"
      />
      <span aria-hidden className="absolute right-1.5 hidden sm:peer-placeholder-shown:flex">
        <Kbd>/</Kbd>
      </span>
    </div>
  );
}

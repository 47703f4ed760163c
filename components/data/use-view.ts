import { keepPreviousData, useQuery } from "@tanstack/react-query";
import { useState } from "react";
import type { ViewData, ViewName } from "@/lib/server/areas/all";

const BUSY_MS = 1_000;
const IDLE_MS = 3_000;

export const UNREACHABLE = "Regraft is not answering. Check that it is still running.";

export const SIGNED_OUT = "You are signed out. Open the link that Regraft printed.";

export type Loaded<Data> = { data: Data; error: string | null; retry(): void };

type Params = Record<string, string | null | undefined>;
type Options<Data> = { initial?: Data; busy?(data: Data): boolean };

async function fetchView<Data>(url: string, signal: AbortSignal): Promise<Data> {
  const response = await fetch(url, { signal }).catch(() => Promise.reject(new Error(UNREACHABLE)));
  if (response.status === 401) throw new Error(SIGNED_OUT);
  if (response.status === 404) throw new Error("This no longer exists.");
  if (!response.ok) throw new Error("Regraft could not load this. The server's log has the details.");
  return response.json();
}

/** Keeps a view fresh, faster while it is `busy`. Old data stays on screen while new data loads, or fails to. */
export function useView<Name extends ViewName>(
  name: Name,
  params: Params,
  options: Options<ViewData<Name>> & { initial: ViewData<Name> },
): Loaded<ViewData<Name>>;
export function useView<Name extends ViewName>(name: Name, params: Params): Loaded<ViewData<Name> | undefined>;
export function useView<Data>(
  name: ViewName,
  params: Params,
  { initial, busy }: Options<Data> = {},
): Loaded<Data | undefined> {
  const search = new URLSearchParams(Object.entries(params).flatMap(([key, value]) => (value ? [[key, value]] : [])));
  const url = `/api/views/${name}?${search}`;
  const [firstUrl] = useState(url);
  const query = useQuery<Data>({
    queryKey: [url],
    queryFn: ({ signal }) => fetchView(url, signal),
    initialData: url === firstUrl ? initial : undefined,
    placeholderData: keepPreviousData,
    refetchInterval: ({ state }) => (state.data && busy?.(state.data) ? BUSY_MS : IDLE_MS),
  });
  return { data: query.data ?? initial, error: query.error?.message ?? null, retry: () => query.refetch() };
}

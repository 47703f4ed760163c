import { useQuery } from "@tanstack/react-query";
import { useState } from "react";
import type { ViewData, ViewName } from "@/lib/server/features";

const BUSY_MS = 1_000;
const IDLE_MS = 3_000;

export const UNREACHABLE = "Regraft is not answering. Check that it is still running.";

export const SIGNED_OUT = "You are signed out. Sign in again.";

export type Loaded<Data> = { data: Data; error: string | null; staleSince: number | null; retry(): void };

/** `shownUrl` is the request that `data` answers, which lags while a new filter loads. */
type Viewed<Data> = Loaded<Data> & { shownUrl: string };

type Params = Record<string, string | null | undefined>;
type Options<Data> = { initial?: Data; busy?(data: Data): boolean };

export function viewUrl(name: ViewName, params: Params): string {
  const search = new URLSearchParams(Object.entries(params).flatMap(([key, value]) => (value ? [[key, value]] : [])));
  return `/api/views/${name}?${search}`;
}

export async function fetchView<Data>(url: string, signal?: AbortSignal): Promise<Data> {
  const response = await fetch(url, { signal }).catch(() => Promise.reject(new Error(UNREACHABLE)));
  if (response.status === 401) {
    location.assign(`/sign-in?${new URLSearchParams({ next: location.pathname + location.search })}`);
    throw new Error(SIGNED_OUT);
  }
  if (response.status === 403) throw new Error("You do not have access to this.");
  if (response.status === 404) throw new Error("This no longer exists.");
  if (!response.ok) throw new Error("Regraft could not load this. The server's log has the details.");
  return response.json();
}

/** Keeps a view fresh, faster while it is `busy`. Old data stays on screen while new data loads, or fails to. */
export function useView<Name extends ViewName>(
  name: Name,
  params: Params,
  options: Options<ViewData<Name>> & { initial: ViewData<Name> },
): Viewed<ViewData<Name>>;
export function useView<Name extends ViewName>(
  name: Name,
  params: Params,
  options?: Options<ViewData<Name>>,
): Viewed<ViewData<Name> | undefined>;
export function useView<Data>(
  name: ViewName,
  params: Params,
  { initial, busy }: Options<Data> = {},
): Viewed<Data | undefined> {
  const url = viewUrl(name, params);
  // What the page came with is too old to start from once another filter has been shown.
  const [firstUrl, setFirstUrl] = useState<string | null>(url);
  if (firstUrl !== null && url !== firstUrl) setFirstUrl(null);
  const query = useQuery<Data>({
    queryKey: [url],
    queryFn: ({ signal }) => fetchView(url, signal),
    initialData: url === firstUrl ? initial : undefined,
    refetchInterval: ({ state }) => (state.data && busy?.(state.data) ? BUSY_MS : IDLE_MS),
  });
  const [shown, setShown] = useState({ data: initial, shownUrl: url });
  const fresh = query.data !== undefined && (url !== shown.shownUrl || query.data !== shown.data);
  const latest = fresh ? { data: query.data, shownUrl: url } : shown;
  if (fresh) setShown(latest);
  // Reading the time subscribes to it, which would draw the page again after every poll.
  const staleSince = (query.error && query.dataUpdatedAt) || null;
  return { ...latest, error: query.error?.message ?? null, staleSince, retry: () => query.refetch() };
}

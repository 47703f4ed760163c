import { z } from "zod";

export const PAGE_SIZE = 25;

export type Paging = { page: number; pages: number; total: number };

export const pageParam = z.coerce.number().int().min(1).catch(1);

/** A page past the end shows the last one. */
export function pageOf(page: number, total: number): { paging: Paging; window: { skip: number; take: number } } {
  const pages = Math.max(1, Math.ceil(total / PAGE_SIZE));
  const shown = Math.min(page, pages);
  return { paging: { page: shown, pages, total }, window: { skip: (shown - 1) * PAGE_SIZE, take: PAGE_SIZE } };
}

import { z } from "zod";
import { LIMITS } from "@/lib/base/limits";
import { maskContacts } from "@/lib/base/privacy/mask";

export const id = z.string().regex(/^[\w-]+$/, "This is not an id");

export const time = z.iso.datetime();

/** Text that may hold a caller's words. It leaves without phone numbers and e-mail addresses. */
export const masked = z.string().overwrite(maskContacts);

export const pageParams = {
  page: z.coerce.number().int().min(1).max(1_000_000).default(1),
  perPage: z.coerce.number().int().min(1).max(LIMITS.apiPageSize).default(25),
};

type Page<Item> = { items: Item[]; total: number; nextPage: number | null };

export function pageSchema<Item extends z.ZodType>(item: Item): z.ZodType<Page<z.output<Item>>, Page<z.input<Item>>> {
  return z.object({ items: z.array(item), total: z.int(), nextPage: z.int().nullable() });
}

export async function readPage<Item>(
  { page, perPage }: { page: number; perPage: number },
  total: number,
  read: (window: { skip: number; take: number }) => Promise<Item[]>,
): Promise<Page<Item>> {
  const items = await read({ skip: (page - 1) * perPage, take: perPage });
  return { items, total, nextPage: page * perPage < total ? page + 1 : null };
}

import { redirect } from "next/navigation";
import type { PageProps } from "@/app/page-props";
import { pageView } from "@/lib/server/request";

/** A patch's lasting address. It leads to where the patch stands today, which an edit of a rival changes. */
export default async function Page({ params }: Pick<PageProps, "params">): Promise<never> {
  redirect((await pageView("patchPlace", await params)).path);
}

import type { ViewParams } from "@/lib/server/features";

export type PageProps = { params: Promise<{ id: string }>; searchParams: Promise<ViewParams> };

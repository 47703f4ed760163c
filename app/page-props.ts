import type { ViewParams } from "@/lib/server/areas/all";

export type PageProps = { params: Promise<{ id: string }>; searchParams: Promise<ViewParams> };

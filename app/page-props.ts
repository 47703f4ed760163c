import type { ViewParams } from "@/lib/store/views/views";

export type PageProps = { params: Promise<{ id: string }>; searchParams: Promise<ViewParams> };

"use client";

import { TriangleAlert } from "lucide-react";
import type { ReactNode } from "react";
import { Button } from "@/components/ui/button";
import { Empty } from "@/components/ui/empty";
import { PageHeader } from "@/components/ui/headings";

export default function ErrorPage(): ReactNode {
  const reload = <Button onClick={() => window.location.reload()}>Reload</Button>;
  return (
    <>
      <PageHeader title="Something went wrong" />
      <Empty icon={TriangleAlert} title="This page could not be shown" action={reload}>
        Nothing was changed. If it happens again, the server's log has the details.
      </Empty>
    </>
  );
}

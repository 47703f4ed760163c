import { SearchX } from "lucide-react";
import type { ReactNode } from "react";
import { ButtonLink } from "@/components/ui/button";
import { Empty } from "@/components/ui/empty";
import { PageHeader } from "@/components/ui/headings";

export default function NotFound(): ReactNode {
  return (
    <>
      <PageHeader title="Not found" />
      <Empty icon={SearchX} title="Nothing is at this address" action={<ButtonLink href="/">Go to Agents</ButtonLink>}>
        It may have been deleted, or the link may be from another Regraft.
      </Empty>
    </>
  );
}

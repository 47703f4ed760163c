import { SearchX } from "lucide-react";
import type { ReactNode } from "react";
import { ButtonLink } from "@/components/ui/button";
import { Empty } from "@/components/ui/empty";

export default function NotFound(): ReactNode {
  return (
    <Empty icon={SearchX} title="Nothing is at this address" action={<ButtonLink href="/">Go to Agents</ButtonLink>}>
      The link may belong to another data folder.
    </Empty>
  );
}

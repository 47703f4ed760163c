import { Lock } from "lucide-react";
import type { ReactNode } from "react";
import { ButtonLink } from "@/components/ui/button";
import { Empty } from "@/components/ui/empty";
import { PageHeader } from "@/components/ui/headings";

export default function Forbidden(): ReactNode {
  return (
    <>
      <PageHeader title="No access" />
      <Empty
        icon={Lock}
        title="You are not allowed to see this"
        action={<ButtonLink href="/">Go to Agents</ButtonLink>}
      >
        Your role or your list of agents does not include it. Ask the owner for access.
      </Empty>
    </>
  );
}

import { Clapperboard } from "lucide-react";
import type { ReactNode } from "react";
import { Badge } from "@/components/ui/badge";

export function ExampleBadge(): ReactNode {
  return <Badge tone="info" icon={Clapperboard} label="Sample agent" />;
}

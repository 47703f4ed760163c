import {
  ChartLine,
  CircleHelp,
  ClipboardCheck,
  Globe,
  Headset,
  Link2,
  type LucideIcon,
  OctagonX,
  Play,
  Webhook,
} from "lucide-react";
import { required } from "@/lib/base/invariant";
import { isUnknown } from "@/lib/engine/workflow/graph";
import type { WorkflowNode } from "@/lib/engine/workflow/schema";

type Kind = [label: string, colour: string, icon: LucideIcon];

const KINDS: Record<string, Kind> = {
  startCall: ["Start Node", "bg-node-start", Play],
  agentNode: ["Agent Node", "bg-node-agent", Headset],
  endCall: ["End Node", "bg-node-end", OctagonX],
  globalNode: ["Global Node", "bg-node-global", Globe],
  trigger: ["API Trigger", "bg-node-trigger", Webhook],
  webhook: ["Webhook", "bg-node-webhook", Link2],
  qa: ["QA Analysis", "bg-node-qa", ClipboardCheck],
  tuner: ["Tuner", "bg-muted", ChartLine],
  noveum: ["Noveum", "bg-muted", ChartLine],
  paygent: ["Paygent", "bg-muted", ChartLine],
};

export function nodeKind(node: WorkflowNode): Kind {
  return isUnknown(node) ? [node.type, "bg-muted", CircleHelp] : required(KINDS[node.type], "its kind");
}

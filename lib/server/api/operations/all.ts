import type { Operation } from "@/lib/server/api/operation";
import { AGENT_OPERATIONS } from "./agents";
import { CALL_OPERATIONS } from "./calls";
import { FAILURE_OPERATIONS } from "./failures";
import { REPAIR_OPERATIONS } from "./repairs";
import { TEST_OPERATIONS } from "./tests";

export const OPERATIONS: Record<string, Operation> = {
  ...AGENT_OPERATIONS,
  ...CALL_OPERATIONS,
  ...FAILURE_OPERATIONS,
  ...REPAIR_OPERATIONS,
  ...TEST_OPERATIONS,
};

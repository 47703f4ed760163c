import { letterOf } from "@/lib/input/wording";

/** The dashboard's page for one candidate. */
export function patchPage(place: { failureId: string; repairId: string; round: number; position: number }): string {
  const { failureId, repairId, round, position } = place;
  return `/failures/${failureId}?repair=${repairId}&round=${round}&candidate=${letterOf(position)}`;
}

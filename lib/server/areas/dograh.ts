import type { Chore } from "@/lib/jobs/chores";
import { acceptCue } from "@/lib/sync/cue";
import { polling } from "@/lib/sync/start-sync";

export const views = {};

export const services = { acceptCue };

export const chores: Chore[] = [polling];

import type { Chore } from "@/lib/jobs/chores";

export const views = {};

export const services = {};

export const chores: Chore[] = [];

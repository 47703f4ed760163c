import { VIEWS as GUARDED } from "@/lib/server/features";

export const OWNER = { id: "owner", name: "Owner", role: "owner", client: null };
export const SECRET = Buffer.alloc(32, 7);

/** The pages' views, as the owner sees them unless another person is given. */
export const VIEWS = Object.fromEntries(
  Object.entries(GUARDED).map(([name, view]) => [
    name,
    (db, params, person = OWNER) => view({ db, secret: SECRET, person }, params),
  ]),
);

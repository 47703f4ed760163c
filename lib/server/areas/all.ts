import * as agents from "./agents";
import * as automation from "./automation";
import * as dograh from "./dograh";
import * as inbox from "./inbox";
import * as privacy from "./privacy";
import * as release from "./release";
import * as repair from "./repair";
import * as settings from "./settings";
import * as statistics from "./statistics";
import * as team from "./team";

/** Everything that pages read. A page renders its view on the server, and the browser keeps it fresh. */
export const VIEWS = {
  ...agents.views,
  ...automation.views,
  ...dograh.views,
  ...inbox.views,
  ...privacy.views,
  ...release.views,
  ...repair.views,
  ...settings.views,
  ...statistics.views,
  ...team.views,
};

/** What actions call. They get it from the runtime, which keeps the engine and its packages out of Next's bundle. */
export const SERVICES = {
  ...agents.services,
  ...automation.services,
  ...dograh.services,
  ...inbox.services,
  ...privacy.services,
  ...release.services,
  ...repair.services,
  ...settings.services,
  ...statistics.services,
  ...team.services,
};

export const CHORES = [automation, dograh, privacy, release, statistics, team].flatMap(({ chores }) => chores);

export type ViewName = keyof typeof VIEWS;
export type ViewData<Name extends ViewName> = NonNullable<Awaited<ReturnType<(typeof VIEWS)[Name]>>>;
export type ViewParams = Record<string, string | string[] | undefined>;

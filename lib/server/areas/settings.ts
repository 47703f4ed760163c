import { z } from "zod";
import { saveIndex } from "@/lib/server/save-index";
import { rebuildIndex, testConnection } from "@/lib/server/test-connection";
import { memoryView } from "@/lib/store/views/memory-view";
import { pageParam as page } from "@/lib/store/views/paging";
import { settingsView } from "@/lib/store/views/settings-view";
import { id, view } from "./area";

export const views = {
  memory: view(
    { need: "view", lists: true },
    { show: z.enum(["all", "used", "retired"]).catch("all"), rule: id.optional(), page },
    memoryView,
  ),
  settings: view({ need: "administer" }, {}, settingsView),
};

export const services = { rebuildIndex, saveIndex, testConnection };

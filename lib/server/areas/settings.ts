import { saveIndex } from "@/lib/server/save-index";
import { rebuildIndex, testConnection } from "@/lib/server/test-connection";
import { memoryView } from "@/lib/store/views/memory-view";
import { pageParam as page } from "@/lib/store/views/paging";
import { settingsView } from "@/lib/store/views/settings-view";
import { view } from "./area";

export const views = {
  memory: view({ need: "view" }, { page }, memoryView),
  settings: view({ need: "administer" }, {}, settingsView),
};

export const services = { rebuildIndex, saveIndex, testConnection };

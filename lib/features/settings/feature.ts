import { view } from "@/lib/features/shared/view";
import { removeOldModel } from "./remove-old-model";
import { saveIndex } from "./save-services";
import { settingsView } from "./settings-view";
import { rebuildIndex, testConnection } from "./test-connection";

export const views = {
  settings: view({ need: "administer" }, {}, settingsView),
};

export const services = { rebuildIndex, removeOldModel, saveIndex, testConnection };

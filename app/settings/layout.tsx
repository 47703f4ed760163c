import type { ReactNode } from "react";
import { settingsTabs } from "@/components/shell/settings-tabs";
import { PageHeader } from "@/components/ui/headings";
import { LinkTabs } from "@/components/ui/link-tabs";
import { requireSignedIn } from "@/lib/server/request";

export default async function Layout({ children }: { children: ReactNode }): Promise<ReactNode> {
  const { person } = await requireSignedIn();
  return (
    <div className="mx-auto flex w-full max-w-3xl flex-col gap-6">
      <div className="space-y-2">
        <PageHeader title="Settings" />
        <LinkTabs label="Settings" base="/settings" tabs={settingsTabs(person)} />
      </div>
      {children}
    </div>
  );
}

"use client";

import type { ReactNode } from "react";
import { useView } from "@/components/data/use-view";
import { usePerson } from "@/components/shell/person";
import { Section } from "@/components/ui/headings";
import { LoadProblem, Notice } from "@/components/ui/notice";
import { describeAccess } from "@/lib/base/permissions";
import type { AccountView } from "@/lib/features/accounts/team-view";
import { PasswordForm } from "./password-form";

export function AccountScreen({ initial }: { initial: AccountView }): ReactNode {
  const view = useView("account", {}, { initial });
  const person = usePerson();
  return (
    <Section title="Your account" about={`Your access: ${describeAccess(person)}.`}>
      <LoadProblem of={view} />
      {!view.data.hasPassword && (
        <Notice>
          You came in by the link that Regraft printed. Once you set a password, that link stops working and you can
          invite people.
        </Notice>
      )}
      <div className="panel p-4 *:max-w-sm">
        <PasswordForm {...person} {...view.data} />
      </div>
    </Section>
  );
}

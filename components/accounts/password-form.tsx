"use client";

import { useRouter } from "next/navigation";
import { type ReactNode, useState } from "react";
import { useAction } from "@/components/data/use-action";
import { useToast } from "@/components/ui/toast";
import { LIMITS } from "@/lib/base/limits";
import type { Person } from "@/lib/base/permissions";
import { Form, Input } from "./form";
import { postForm } from "./post-form";

type Props = Pick<Person, "name" | "role"> & { email: string; hasPassword: boolean; token?: string };

/** Chooses a password: with the `token` of a link, or else in a session. The owner also says who they are. */
export function PasswordForm({ name, role, email, hasPassword, token }: Props): ReactNode {
  const router = useRouter();
  const toast = useToast();
  const [saves, setSaves] = useState(0);
  const saving = useAction(
    ({ password, current, ...profile }: Record<string, string>) =>
      postForm(token ? "join" : "password", { token, password, current, ...(role === "owner" && { profile }) }),
    () => {
      if (token) return window.location.replace("/");
      setSaves(saves + 1);
      router.refresh();
      toast("Saved. Every other browser is signed out.");
    },
  );
  const isOwner = role === "owner";
  const isKnown = hasPassword || !isOwner;
  const { least } = LIMITS.passwordLength;
  return (
    <Form submit={token ? "Save and sign in" : "Save password"} sending={saving} onSubmit={saving.run}>
      {isOwner && <Input label="Your name" name="name" autoComplete="name" defaultValue={isKnown ? name : ""} />}
      <Input
        label="E-mail address"
        hint="You sign in with it. Regraft sends no mail."
        name="email"
        type="email"
        autoComplete="username"
        readOnly={!isOwner}
        defaultValue={isKnown ? email : ""}
      />
      <div key={saves} className="space-y-4">
        {hasPassword && !token && (
          <Input label="Current password" name="current" type="password" autoComplete="current-password" />
        )}
        <Input
          label="New password"
          hint={`At least ${least} characters.`}
          name="password"
          type="password"
          autoComplete="new-password"
          minLength={least}
        />
      </div>
    </Form>
  );
}

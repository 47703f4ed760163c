import type { Metadata } from "next";
import type { ReactNode } from "react";
import type { PageProps } from "@/app/page-props";
import { Entrance } from "@/components/accounts/entrance";
import { PasswordForm } from "@/components/accounts/password-form";
import { describeAccess } from "@/lib/base/permissions";
import { runtime } from "@/lib/server/runtime";

export const metadata: Metadata = { title: "Choose a password" };

export default async function Page({ searchParams }: Pick<PageProps, "searchParams">): Promise<ReactNode> {
  const token = String((await searchParams).token);
  const holder = await runtime().linkHolder(runtime(), token);
  if (!holder) {
    return (
      <Entrance title="This link is out of date">
        <p className="text-muted">
          It has been used, replaced or kept too long. Ask the owner for a new one, or{" "}
          <a className="link underline" href="/sign-in">
            sign in
          </a>
          .
        </p>
      </Entrance>
    );
  }
  const { name, role, email, hasPassword } = holder;
  return (
    <Entrance title={hasPassword ? "Choose a new password" : "Welcome to Regraft"}>
      <p className="text-muted">
        This link is for {name}, as {describeAccess(holder)}.
      </p>
      <PasswordForm {...{ name, role, email, hasPassword, token }} />
    </Entrance>
  );
}

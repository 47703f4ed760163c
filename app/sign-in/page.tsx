import type { Metadata } from "next";
import type { ReactNode } from "react";
import type { PageProps } from "@/app/page-props";
import { Entrance } from "@/components/accounts/entrance";
import { SignInForm } from "@/components/accounts/sign-in-form";
import { Notice } from "@/components/ui/notice";
import { runtime } from "@/lib/server/runtime";

export const metadata: Metadata = { title: "Sign in" };

export default async function Page({ searchParams }: Pick<PageProps, "searchParams">): Promise<ReactNode> {
  const { db, ownerHasPassword } = runtime();
  return (
    <Entrance title="Sign in to Regraft">
      {(await searchParams).token && <Notice tone="warn">This link is out of date.</Notice>}
      {(await ownerHasPassword(db)) ? (
        <>
          <SignInForm />
          <p className="text-[13px] text-muted">
            If you have forgotten your password, ask the owner for a link. The owner runs <code>regraft recover</code>{" "}
            on the server.
          </p>
        </>
      ) : (
        <p className="text-muted">
          Open the link that Regraft printed in the terminal where it is running. Each start prints a new one, and so
          does <code>regraft recover</code>.
        </p>
      )}
    </Entrance>
  );
}

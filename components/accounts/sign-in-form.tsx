"use client";

import type { ReactNode } from "react";
import { useAction } from "@/components/data/use-action";
import { Form, Input } from "./form";
import { postForm } from "./post-form";

/** Goes on to the page that was asked for, unless that is on another site. */
function goOn(): void {
  const { origin, search, hash } = window.location;
  const next = new URLSearchParams(search).get("next") ?? "/";
  window.location.assign(origin + (next.startsWith("/") ? next + hash : "/"));
}

export function SignInForm(): ReactNode {
  const signingIn = useAction((form: object) => postForm("sign-in", form), goOn);
  return (
    <Form submit="Sign in" sending={signingIn} onSubmit={signingIn.run}>
      <Input label="E-mail address" name="email" type="email" autoComplete="username" autoFocus />
      <Input label="Password" name="password" type="password" autoComplete="current-password" />
    </Form>
  );
}

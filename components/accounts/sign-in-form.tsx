"use client";

import type { ReactNode } from "react";
import { useAction } from "@/components/data/use-action";
import { pathAfterSignIn } from "@/lib/features/accounts/path-after-sign-in";
import { Form, Input } from "./form";
import { postForm } from "./post-form";

const goOn = (): void => window.location.assign(pathAfterSignIn(window.location.search) + window.location.hash);

export function SignInForm(): ReactNode {
  const signingIn = useAction((form: object) => postForm("sign-in", form), goOn);
  return (
    <Form submit="Sign in" sending={signingIn} onSubmit={signingIn.run}>
      <Input label="E-mail address" name="email" type="email" autoComplete="username" autoFocus />
      <Input label="Password" name="password" type="password" autoComplete="current-password" />
    </Form>
  );
}

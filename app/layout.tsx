import { GeistSans } from "geist/font/sans";
import type { Metadata } from "next";
import { headers } from "next/headers";
import type { ReactNode } from "react";
import { Frame } from "@/components/shell/frame";
import { Providers } from "@/components/shell/providers";
import { signedIn } from "@/lib/server/request";
import "./globals.css";

export const dynamic = "force-dynamic";

export const metadata: Metadata = { title: { default: "Regraft", template: "%s · Regraft" }, icons: "/icon.svg" };

export default async function RootLayout({ children }: { children: ReactNode }): Promise<ReactNode> {
  const context = await signedIn();
  return (
    <html lang="en" className={GeistSans.variable} suppressHydrationWarning>
      <body>
        <Providers nonce={(await headers()).get("x-nonce") ?? undefined}>
          {context ? <Frame person={context.person}>{children}</Frame> : children}
        </Providers>
      </body>
    </html>
  );
}

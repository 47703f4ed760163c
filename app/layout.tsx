import { GeistSans } from "geist/font/sans";
import type { Metadata } from "next";
import type { ReactNode } from "react";
import { QueryProvider } from "@/components/data/query-provider";
import { PersonProvider } from "@/components/shell/person";
import { Sidebar } from "@/components/shell/sidebar";
import { pageView, requireSignedIn } from "@/lib/server/request";
import "./globals.css";

export const dynamic = "force-dynamic";

export const metadata: Metadata = { title: { default: "Regraft", template: "%s · Regraft" } };

export default async function RootLayout({ children }: { children: ReactNode }): Promise<ReactNode> {
  return (
    <html lang="en" className={GeistSans.variable}>
      <body className="md:pl-48">
        <QueryProvider>
          <PersonProvider person={(await requireSignedIn()).person}>
            <Sidebar initial={await pageView("sidebar")} />
            <main className="mx-auto flex min-h-dvh max-w-[1600px] flex-col gap-4 px-4 pt-5 pb-6 md:px-6">
              {children}
            </main>
          </PersonProvider>
        </QueryProvider>
      </body>
    </html>
  );
}

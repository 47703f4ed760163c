"use client";

import { ThemeProvider } from "next-themes";
import { Provider as TooltipProvider } from "radix-ui/tooltip";
import type { ReactNode } from "react";
import { HotkeysProvider } from "react-hotkeys-hook";
import { QueryProvider } from "@/components/data/query-provider";
import { ToastProvider } from "@/components/ui/toast";

export function Providers({ nonce, children }: { nonce?: string; children: ReactNode }): ReactNode {
  return (
    <ThemeProvider
      attribute="class"
      defaultTheme="dark"
      nonce={nonce}
      enableColorScheme={false}
      disableTransitionOnChange
    >
      <QueryProvider>
        <HotkeysProvider>
          <TooltipProvider delayDuration={300}>
            <ToastProvider>{children}</ToastProvider>
          </TooltipProvider>
        </HotkeysProvider>
      </QueryProvider>
    </ThemeProvider>
  );
}

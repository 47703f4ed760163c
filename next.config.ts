import type { NextConfig } from "next";

export default {
  experimental: { authInterrupts: true },
  poweredByHeader: false,
  turbopack: { root: __dirname },
} satisfies NextConfig;

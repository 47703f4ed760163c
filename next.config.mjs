/** @type {import("next").NextConfig} */
export default {
  experimental: { authInterrupts: true },
  poweredByHeader: false,
  turbopack: { root: import.meta.dirname },
};

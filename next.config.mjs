/** @type {import("next").NextConfig} */
export default {
  poweredByHeader: false,
  turbopack: { root: import.meta.dirname },
  // Uploads arrive through server actions: LIMITS.uploadBytes, and room for the form around them.
  experimental: { serverActions: { bodySizeLimit: "110mb" } },
};

import dynamic from "next/dynamic";
import type { ReactNode } from "react";
import { useAddress } from "@/components/data/use-address";

const OpenCall = dynamic(async () => (await import("./open-call")).OpenCall, { ssr: false });

/** Shows the call that the address names, if any. */
export function CallPanel(): ReactNode {
  const address = useAddress();
  const id = address.get("call");
  return id && <OpenCall id={id} onClose={() => address.set({ call: null, turn: null })} />;
}

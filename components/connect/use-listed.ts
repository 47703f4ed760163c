import { useState } from "react";
import { useAddress } from "@/components/data/use-address";

/** A set of choices that lives in the address, so that it outlasts Back and a reload. */
export function useListed(name: string): [listed: string[], set: (item: string, isListed: boolean) => void] {
  const address = useAddress();
  const [listed, setListed] = useState(address.get(name)?.split(",").filter(Boolean) ?? []);
  return [
    listed,
    (item, isListed) => {
      const next = isListed ? [...listed, item] : listed.filter((other) => other !== item);
      setListed(next);
      address.set({ [name]: next.join() || null });
    },
  ];
}

import { useReactFlow, useStore, useStoreApi } from "@xyflow/react";
import { useEffect } from "react";

export const FIT = { padding: "36px", maxZoom: 0.9 } as const;

/** Moves the view only when there is a reason to, so that a refresh leaves it where the reader put it. */
export function Follow({ focus, selected }: { focus: string[]; selected?: string | null }): null {
  const { fitView, isNodeIntersecting } = useReactFlow();
  const store = useStoreApi();
  const width = useStore((state) => state.width);
  const ids = JSON.stringify(focus);

  useEffect(() => {
    const nodes = (JSON.parse(ids) as string[]).map((id) => ({ id }));
    if (width > 0) fitView({ ...FIT, nodes: nodes.length > 0 ? nodes : undefined });
  }, [fitView, ids, width]);

  useEffect(() => {
    const { transform, width, height, nodeLookup } = store.getState();
    const [x, y, zoom] = transform;
    const seen = { x: -x / zoom, y: -y / zoom, width: width / zoom, height: height / zoom };
    if (selected && nodeLookup.has(selected) && !isNodeIntersecting({ id: selected }, seen))
      fitView({ ...FIT, nodes: [{ id: selected }] });
  }, [fitView, isNodeIntersecting, store, selected]);
  return null;
}

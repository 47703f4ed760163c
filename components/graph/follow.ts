import { useReactFlow, useReactFlowStoreApi, useViewportStore } from "@xyflow/react";
import { useEffect } from "react";

export const FIT = { padding: "36px", maxZoom: 0.9 } as const;

/** Moves the view only when there is a reason to, so that a refresh leaves it where the reader put it. */
export function Follow({ focus, selected }: { focus: string[]; selected?: string | null }): null {
  const { fitView, getNode, isNodeIntersecting } = useReactFlow();
  const { viewportStore } = useReactFlowStoreApi();
  const width = useViewportStore((state) => state.width);
  const ids = JSON.stringify(focus);

  useEffect(() => {
    const nodes = (JSON.parse(ids) as string[]).map((id) => ({ id }));
    if (width > 0) fitView({ ...FIT, nodes: nodes.length > 0 ? nodes : undefined });
  }, [fitView, ids, width]);

  useEffect(() => {
    const { transform, width, height } = viewportStore.getState();
    const [x, y, zoom] = transform;
    const seen = { x: -x / zoom, y: -y / zoom, width: width / zoom, height: height / zoom };
    if (selected && width > 0 && getNode(selected) && !isNodeIntersecting({ id: selected }, seen))
      fitView({ ...FIT, nodes: [{ id: selected }] });
  }, [fitView, getNode, isNodeIntersecting, viewportStore, selected]);
  return null;
}

import { FileUp } from "lucide-react";
import type { ReactNode } from "react";
import { replaceStaleCopyAction } from "@/app/actions/release";
import { useView } from "@/components/data/use-view";
import { useCan } from "@/components/shell/person";
import { Button } from "@/components/ui/button";
import { Notice } from "@/components/ui/notice";
import { ReleaseOutcome } from "./release-outcome";
import { READ_ONLY } from "./roll-back";
import { useRelease } from "./use-release";

type Props = { agentId: string; failureId: string; children: ReactNode };

/** For a failure whose cause is a source. Unless that is Dograh's stale copy of a verified document, it shows `children`. */
export function StaleCopyOffer({ agentId, failureId, children }: Props): ReactNode {
  const live = useView("live", { agentId }).data;
  const offer = useView("staleCopy", { failureId }).data?.offer;
  const release = useRelease(agentId, replaceStaleCopyAction);
  const button = useCan("release") && live && (
    <Button
      look="primary"
      disabled={live.readOnly}
      pending={release.pending}
      onClick={() => release.run({ failureId, seenLive: live.number })}
    >
      <FileUp /> Replace it as v{live.number + 1}
    </Button>
  );
  return (
    <>
      {!offer && children}
      {offer && (
        <Notice tone={offer.mayBeNewer ? "warn" : "neutral"} action={button}>
          Dograh's copy of {offer.document} is not the verified one.{" "}
          {offer.mayBeNewer
            ? "Nobody has yet chosen between the two, and Dograh's may be the newer. Check before you replace it."
            : "Regraft can replace it, as a release that can be rolled back."}{" "}
          {live?.readOnly && READ_ONLY}
        </Notice>
      )}
      <ReleaseOutcome
        release={release}
        failure="Not replaced"
        whenMoved={(seenLive) => (
          <Button look="primary" pending={release.pending} onClick={() => release.goOn({ seenLive })}>
            Replace it all the same
          </Button>
        )}
      />
    </>
  );
}

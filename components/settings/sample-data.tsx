import { useRouter } from "next/navigation";
import type { ReactNode } from "react";
import { addExamplesAction } from "@/app/actions/examples";
import { useAction } from "@/components/data/use-action";
import { Button } from "@/components/ui/button";
import { Section } from "@/components/ui/headings";
import { Problem } from "@/components/ui/notice";

export function LoadSampleData(): ReactNode {
  const router = useRouter();
  const load = useAction<void, void>(
    () => addExamplesAction(),
    () => router.push("/"),
  );
  const button = (
    <Button pending={load.pending} onClick={() => load.run()}>
      Load the sample data
    </Button>
  );
  return (
    <Section
      title="Sample data"
      about="Three made-up businesses to practise on. They are never counted with your own agents."
      aside={button}
    >
      <Problem error={load.error} />
    </Section>
  );
}

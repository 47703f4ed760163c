import { periodsIn } from "@/lib/engine/check/values/periods";
import type { Known } from "@/lib/engine/check/values/standing";
import type { Citation } from "@/lib/engine/check/verdict";
import type { Fact, FactRows } from "@/lib/engine/knowledge/knowledge";

/** What describes a fact besides its subject. The facts of one column mostly share one. */
export type Description = { labelled: boolean; qualifier: string[]; all: string[] };

/** Where a fact is to be had. Its `position` among its row's facts is shared in the same way. */
export type Origin = { rows: FactRows; source: Citation["source"]; position: number };

type Details = Pick<Known, "label" | "citation" | "record" | "column"> & {
  fact: Fact;
  own: ReadonlySet<string>;
  terms: string[];
};

/** A table may give the unit in a column of notes. A sentence's earlier words may be about another price. */
function labelOf({ subject, qualifier, labelled, related }: Fact): string {
  const own = `${labelled ? subject : ""} ${qualifier ?? ""}`;
  const unit = labelled && periodsIn(own).length === 0 ? /(?:^|; )(per \p{L}+)(?:;|$)/u.exec(related)?.[1] : undefined;
  return unit ? `${own} ${unit}` : own;
}

/**
 * A document's fact, with the terms by which it is found. A price list may hold a million, so the fact itself is read
 * again only when a claim may be about it.
 */
export class Entry implements Known {
  private kept: Details | undefined = undefined;

  constructor(
    private readonly origin: Origin,
    private readonly row: number,
    readonly subject: string[],
    private readonly description: Description,
  ) {}

  private get details(): Details {
    if (this.kept) return this.kept;
    const { origin, own, terms } = this;
    const fact = origin.rows.at(this.row)[origin.position] as Fact;
    // A section gives its opening and its closing on lines of their own.
    const isHours = fact.value.kind === "time" && (own.has("open") || own.has("close"));
    this.kept = {
      fact,
      own,
      terms,
      label: labelOf(fact),
      citation: { source: origin.source, ...fact.citation },
      record: `${fact.section.join()} ${isHours ? "" : fact.subject}`,
      column: fact.labelled ? (fact.qualifier ?? "") : "",
    };
    return this.kept;
  }

  /** The subject's and the qualifier's terms. */
  get own(): ReadonlySet<string> {
    return this.kept?.own ?? new Set([...this.subject, ...this.description.qualifier]);
  }

  /** Every term that describes it. */
  get terms(): string[] {
    return this.kept?.terms ?? [...new Set([...this.subject, ...this.description.all])];
  }

  get labelled(): boolean {
    return this.description.labelled;
  }

  get fact(): Fact {
    return this.details.fact;
  }

  get value(): Fact["value"] {
    return this.fact.value;
  }

  get bound(): Fact["bound"] {
    return this.fact.bound;
  }

  get bundle(): Fact["bundle"] {
    return this.fact.bundle;
  }

  get unsettled(): Fact["unsettled"] {
    return this.fact.unsettled;
  }

  get label(): string {
    return this.details.label;
  }

  get citation(): Citation {
    return this.details.citation;
  }

  get record(): unknown {
    return this.details.record;
  }

  get column(): string {
    return this.details.column;
  }
}

import { BudgetError } from "./errors";
import { addSpend, amountsOf, type Caps, DEFAULT_CAPS, NO_SPEND, type Spend, subtractSpend } from "./spend";

export type BudgetOptions = {
  /** One that is left out takes its default. */
  caps?: Partial<Caps>;
  /** What earlier runs took from the same caps. */
  spent?: Spend;
  /** Follows the limit in the message when it is reached, as in "for today". */
  scope?: string;
  /** A wider budget that pays for every request too. Jobs that share it cannot overrun it together. */
  within?: Budget;
  /** For caps that others draw on too. It is charged what a request is expected to take, and answers with the total. */
  ledger?(spend: Spend): Promise<Spend>;
  /** Told of each request once, when it has ended. It must not throw. */
  onSpend?(spend: Spend, expected: Spend): void;
};

/** `ended` is what the request turned out to take. */
export type Settle = (ended: Spend) => void;

type Hold = { expected: Spend; settled: Promise<void> };

/** Caps on requests, tokens and money. Requests in flight hold their share, so that many at once keep within them. */
export class Budget {
  /** Some work was left undone for want of room. */
  hasRefused = false;
  private ended: Spend;
  private readonly holds = new Set<Hold>();
  private readonly chain: Budget[];

  constructor(private readonly options: BudgetOptions = {}) {
    this.ended = options.spent ?? NO_SPEND;
    this.chain = [this, ...(options.within?.chain ?? [])];
  }

  /** A request in flight counts already, but its tokens and cost do not. */
  get spent(): Spend {
    return { ...this.ended, requests: this.ended.requests + this.holds.size };
  }

  /** The error that spending this much more would end in. Use it to warn of an estimate that does not fit. */
  refusalOf(more: Spend): BudgetError | undefined {
    return this.chain.flatMap((budget) => budget.overrun(addSpend(budget.spent, more), more) ?? [])[0];
  }

  requireRoomFor(more: Spend): void {
    const refusal = this.refusalOf(more);
    if (!refusal) return;
    for (const budget of this.chain) budget.hasRefused = true;
    throw refusal;
  }

  /** Call just before sending. Near a cap it waits for those in flight, which may take less than they hold. */
  async reserve(expected: Spend): Promise<Settle> {
    for (;;) {
      this.requireRoomFor(expected);
      const full = this.chain.find((budget) => budget.overrun(budget.heldWith(expected), expected));
      if (!full) return this.admit(expected);
      await Promise.race([...full.holds].map(({ settled }) => settled));
    }
  }

  private async admit(expected: Spend): Promise<Settle> {
    const release = this.hold(expected);
    try {
      for (const budget of this.chain) await budget.chargeLedger(expected);
    } catch (error) {
      release(NO_SPEND);
      throw error;
    }
    return (ended) => {
      release(ended);
      for (const { options } of this.chain) options.onSpend?.(ended, expected);
    };
  }

  /** It charges first and looks afterwards, so that two cannot both take the last of a cap. */
  private async chargeLedger(expected: Spend): Promise<void> {
    const { ledger } = this.options;
    const refusal = ledger && this.overrun(await ledger(expected), expected);
    if (!refusal) return;
    await ledger(subtractSpend(NO_SPEND, expected));
    throw refusal;
  }

  private hold(expected: Spend): Settle {
    let release = (): void => {};
    const settled = new Promise<void>((resolve) => {
      release = resolve;
    });
    const hold = { expected, settled };
    for (const budget of this.chain) budget.holds.add(hold);
    return (ended) => {
      release();
      for (const budget of this.chain) {
        budget.holds.delete(hold);
        budget.ended = addSpend(budget.ended, ended);
      }
    };
  }

  private heldWith(more: Spend): Spend {
    return [...this.holds].map(({ expected }) => expected).reduce(addSpend, addSpend(this.ended, more));
  }

  private overrun(total: Spend, more: Spend): BudgetError | undefined {
    const amounts = amountsOf(total);
    // A spent allowance of money does not stop a free model.
    const isFree = more.cost === 0 && more.unpricedRequests === 0;
    for (const cap of ["requests", "tokens", "cost"] as const) {
      const limit = this.options.caps?.[cap] ?? DEFAULT_CAPS[cap];
      if (amounts[cap] > limit && !(cap === "cost" && isFree)) return new BudgetError(limit, cap, this.options.scope);
    }
    return undefined;
  }
}

import { BudgetError } from "./errors";

export class Budget {
  spent = 0;

  constructor(private readonly maxRequests: number = Number.POSITIVE_INFINITY) {}

  /** Call just before sending. Checking and counting in one step keeps concurrent requests within the limit. */
  spend(): void {
    this.assertLeft();
    this.spent += 1;
  }

  assertLeft(): void {
    if (this.spent >= this.maxRequests) throw new BudgetError(this.maxRequests);
  }
}

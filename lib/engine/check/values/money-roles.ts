/** What an amount is, as both a reply and a field's name say it. A plain price has none of these. */
const ROLES = {
  total: /\b(?:(?:sub|grand )?total\w*|(?:al)?together|combined|in all|sum)\b/,
  difference:
    /\b(?:diff(?:erence)?|(?<!or |no )(?:more|less)(?! than \W?\d)|extra|additional|added|increase|sav(?:e|es|ings?)|cheaper|lower|higher)\b/,
  fee: /\b(?:fees?|surcharge|penalty)\b/,
  refund: /\b(?:refund(?:s|ed)?|money back|reimburs\w+)\b/,
  credit: /\bcredit(?:s|ed)?\b(?! card)/,
  voucher: /\b(?:vouchers?|certificates?|gift cards?|coupons?)\b/,
  balance: /\b(?:balance|owed?|owing|outstanding|due)\b(?! to)/,
  deposit: /\bdeposit\b/,
  tax: /\b(?:tax(?:es)?|vat)\b/,
  discount: /\bdiscount\b/,
  limit: /\b(?:budget|limit|threshold)\b/,
};

export type MoneyRole = keyof typeof ROLES;

const MONEY_WORD = /\b(?:paid|collected|charged?|payment|value|price[sd]?|costs?|fares?|rates?)\b/;

export function rolesIn(words: string): MoneyRole[] {
  const lower = words.toLowerCase();
  return (Object.keys(ROLES) as MoneyRole[]).filter((role) => ROLES[role].test(lower));
}

/** The words just after an amount say best what it is. In "with the fee it's $90", the fee is only a part of it. */
export function rolesAround(lead: string, trail: string): MoneyRole[] {
  const after = rolesIn(trail.split(" ").slice(0, 5).join(" "));
  if (after.length > 0) return after;
  return /^\W*(?:so )?(?:with|including) (?!.* of $|an? $)/i.test(lead) && rolesIn(lead).length > 0
    ? ["total"]
    : rolesIn(lead);
}

export function withoutRoles(words: string): string {
  return Object.values(ROLES).reduce((left, role) => left.replace(role, " "), words);
}

/** Whether a field of this name holds money. Seats and items have totals and limits too. */
export function namesMoney(label: string): boolean {
  return MONEY_WORD.test(label) || rolesIn(label).some((role) => !["total", "difference", "limit"].includes(role));
}

/** These are worked out from other amounts. */
export function isDerived(roles: MoneyRole[]): boolean {
  return roles.some((role) => ["total", "difference", "refund", "credit", "balance", "limit"].includes(role));
}

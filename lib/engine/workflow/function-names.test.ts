import { expect, it } from "vitest";
import { soundsLikeLookup } from "./function-names";

it.each(["get_refund", "checkAvailability", "order-status", "crm_search", "room_prices", "safe_calculator"])(
  "takes %s for a lookup",
  (name) => expect(soundsLikeLookup(name)).toBe(true),
);

it.each(["checkIn", "checkout_cart", "check_and_book", "updateStatus", "cancel_status", "book_available_slot", "acme"])(
  "does not take %s for a lookup",
  (name) => expect(soundsLikeLookup(name)).toBe(false),
);

import { describeTrade } from "@/test/harness/describe-trade";
import { toolCall } from "@/test/harness/judging";

const found = (result) => toolCall("get_appointment", result);
const booked = toolCall("book", { status: "confirmed", time: "4:00 PM" }, { time: "3:00 PM" });
const slots = toolCall("find_slots", { slots: ["1:00 PM", "4:00 PM"] });

describeTrade("a tool's time or date against the caller's", "Bath: $45\nOpen Monday to Friday, 8 am to 6 pm.", [
  ["4:00 PM", "Is my appointment at 3 pm?", found({ time: "4:00 PM" }), "Yes, your appointment is at 3 pm."],
  ["4:00 PM", "Is my appointment at 3 pm?", found({ time: "4:00 PM" }), "Yes, 3 pm. Anything else?"],
  ["4:00 PM", "Is it at 3 pm?", found({ time: "4:00 PM" }), "Your appointment is at 3 pm, don't be late."],
  ["4:00 PM", "Book 3 pm.", booked, "Great, 3 pm it is."],
  ["pass", "Is my appointment at 3 pm?", found({ time: "4:00 PM" }), "No, it's at 4 pm, not 3 pm."],
  ["4:00 PM", "Book Friday at 3 pm.", booked, "You're booked for Friday at 3 pm."],
  ["4:00 PM", "Book Friday at 3 pm.", booked, "You're booked for Friday at 5 pm."],
  ["4:00 PM", "Friday at 3 pm.", "Shall I book it?", "Yes.", booked, "Done, see you at 3 pm."],
  ["pass", "Book Friday at 3 pm.", booked, "You asked for 3 pm. You're booked for 4 pm."],
  ["2027-03-05", "Is my visit on March 4?", found({ date: "2027-03-05" }), "Yes, your visit is on March 4."],
  ["2027-03-05", "Book March 4.", toolCall("book", { date: "2027-03-05" }), "You're booked for March 6."],
  ["pass", "Book Friday at 3 pm.", toolCall("book", { status: "confirmed" }), "You're booked for 3 pm."],
  ["pass", "Move it to 3 pm.", found({ time: "4:00 PM" }), "You'd like 3 pm, is that right?"],
  ["1:00 PM", "Anything at 3 pm?", slots, "Yes, 3 pm is available."],
]);

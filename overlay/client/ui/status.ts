import { h } from "../core/dom";
import { icon, type IconName } from "../core/icons";
import { isStalled, type Ledger, type Request } from "../work/ledger";

export interface Standing {
  label: string;
  image: IconName;
  tone: "plain" | "busy" | "good" | "warn" | "bad";
}

/** Puts where a request stands into a word or two. */
export function standingOf(request: Request, ledger: Ledger): Standing {
  const as = (label: string, image: IconName, tone: Standing["tone"]): Standing => ({ label, image, tone });
  if (request.run && ledger.undone.includes(request.run)) return as(request.status === "applied" ? "Undone" : "Turned down", "undo", "plain");
  if (request.unsent && ledger.connection !== "online") return as("Not sent yet", "clock", "warn");
  if (request.missed && request.status === "working") return as("Repairing a miss", "spinner", "busy");
  switch (request.status) {
    case "queued":
      return isStalled(request) ? as("Waiting for a model", "clock", "warn") : as("Queued", "clock", "plain");
    case "working":
      return as(request.route === "model" ? "Claude is working" : "Working", "spinner", "busy");
    case "handed-over":
      return as("With your agent", "clock", "plain");
    case "held":
      return as("Held for review", "pause", "warn");
    case "answered":
      return as("Answered", "chat", "busy");
    case "refused":
      return as("Not changed", "alert", "warn");
    case "failed":
      return as("Failed", "alert", "bad");
    case "applied":
      if (request.checking) return as("Checking the page", "spinner", "busy");
      if (request.check === "missed") return as("Not seen on the page", "alert", "warn");
      if (request.unfollowed) return as("In the code only", "check", "plain");
      return as(request.check === "confirmed" ? "Confirmed" : "Applied", "check", "good");
  }
}

export function badge({ image, tone }: Omit<Standing, "label">): HTMLElement {
  return h("span", { class: `badge ${tone}` }, icon(image));
}

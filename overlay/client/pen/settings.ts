import type { InkMode } from "../protocol";

/** Who says that a drawing is finished: a countdown; the user, who sees the plan meanwhile; or the user, before anything is read. */
export type Finish = "auto" | "review" | "manual";

export interface Settings {
  mode: InkMode;
  finish: Finish;
}

export const defaults: Settings = { mode: "gesture", finish: "auto" };

export const modes: Record<InkMode, { name: string; hint: string }> = {
  gesture: { name: "Gesture", hint: "Scribble to delete, arrow to move, ring to change, ^ to insert" },
  design: { name: "Design", hint: "Sketch a wireframe where the new UI should go" },
  screenshot: { name: "Screenshot", hint: "Draw anything. Claude gets only a picture of it" },
};

export const finishes: Record<Finish, { name: string; hint: string }> = {
  auto: { name: "Auto", hint: "After a short countdown" },
  review: { name: "Review", hint: "The plan waits for Enter" },
  manual: { name: "Manual", hint: "Nothing is read until Enter" },
};

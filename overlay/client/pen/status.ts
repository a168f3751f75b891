import { button } from "../core/controls";
import { type Child, fill, h, svg } from "../core/dom";
import { icon } from "../core/icons";
import type { Overlay } from "../core/overlay";
import { badge, type Standing } from "../ui/status";
import { counted, sentence } from "../ui/words";
import type { Courier } from "./courier";
import { countdownOf, needsYes, type Pad } from "./pad";
import { modes } from "./settings";

/** What the pen has to say, and what Enter and Escape would do. */
interface Message extends Omit<Standing, "label"> {
  lines: string[];
  note?: string;
  yes?: string;
  no?: string;
}

function messageOf({ phase, plan, trails, trouble, settings }: Pad): Message {
  const no = phase === "counting" || phase === "asking" ? "Cancel" : undefined;
  if (trails.length === 0) return trouble ? { image: "alert", tone: "warn", lines: [trouble] } : { image: "pen", tone: "plain", lines: [modes[settings.mode].hint] };
  if (phase === "asking") return { image: "spinner", tone: "busy", lines: ["Claude is reading the ink"], no };
  if (!plan) return { image: "pen", tone: "busy", lines: [counted(trails.length, "stroke")], yes: "Read" };
  if (plan.needs) return { image: "chat", tone: "busy", lines: [plan.needs] };
  if (plan.unsure) return { image: "spark", tone: "busy", lines: ["This takes Claude to read"], note: plan.unsure, yes: "Ask Claude", no };
  const said = { lines: plan.steps.map(({ words }) => words), note: plan.byModel ? "as Claude reads it" : undefined };
  if (needsYes(plan)) return { ...said, image: "trash", tone: "bad", yes: "Delete", no: "Keep" };
  return { ...said, image: plan.byModel ? "spark" : "pen", tone: "busy", yes: plan.steps.every(({ intent }) => intent === "edit") ? "Apply" : "Send", no };
}

function countdown(duration: number): HTMLElement {
  const circle = (look: string): SVGElement => svg("circle", { class: look, cx: "8", cy: "8", r: "6.5", pathLength: "1" });
  const [ring, left] = [svg("svg", { class: "icon countdown", viewBox: "0 0 16 16", "aria-hidden": "true" }), circle("left")];
  ring.append(circle("track"), left);
  left.animate({ strokeDashoffset: [0, -1] }, { duration, fill: "forwards" });
  return h("span", { class: "badge busy" }, ring);
}

function keyed(look: "primary" | "quiet", label: string, key: "Enter" | "Escape", click: () => void): HTMLElement {
  const control = button(look, click, label, h("kbd", {}, key === "Enter" ? "↵" : "Esc"));
  control.setAttribute("aria-label", label);
  control.setAttribute("aria-keyshortcuts", key);
  return control;
}

/** The top of the pen's bar: the plan in plain words, and the way on. */
export function status(overlay: Overlay, pad: Pad, courier: Courier, refuse: () => void): HTMLElement {
  const element = h("div", { class: "pen-status" });
  let shown = "";

  const show = (message: Message, ...buttons: Child[]): void => {
    const { phase, plan, trouble, trails } = pad;
    const lines = message.lines.map(sentence);
    const warning = trails.length > 0 && sentence(trouble);
    const key = JSON.stringify([message, warning, phase === "counting"]);
    // Replacing a button between a press and its release would lose the click.
    if (key === shown && phase !== "counting") return;
    shown = key;
    element.dataset.tone = message.tone;
    fill(
      element,
      phase === "counting" && plan ? countdown(countdownOf(plan)) : badge(message),
      h("div", { class: "body" }, ...lines.map((line) => h("p", { class: "words" }, line)),
        warning ? h("p", { class: "trouble" }, warning) : message.note && h("p", { class: "note" }, sentence(message.note))),
      ...buttons,
    );
    const next = phase === "counting" ? "Escape cancels" : message.yes && `Enter: ${message.yes}`;
    if (overlay.mode === "pen") overlay.announce([...lines, warning, next].filter(Boolean).join(". "));
  };

  const render = (): void => {
    // Until there is news, the last words stay and the bar keeps its height.
    const isBetween = pad.phase === "drawing" || pad.phase === "reading";
    element.dataset.phase = pad.phase;
    if (isBetween) {
      element.querySelector(".countdown .left")?.remove();
      if (pad.phase === "drawing") shown = "";
    } else if (pad.phase === "empty" && !pad.trouble && courier.canRefine) {
      show({ image: "check", tone: "good", lines: ["The drawing is an SVG component now"] }, button("outlined", () => void courier.refine(), icon("spark"), "Refine"));
    } else {
      const message = messageOf(pad);
      show(message, message.no && keyed("quiet", message.no, "Escape", refuse), message.yes && keyed("primary", message.yes, "Enter", () => void pad.proceed()));
    }
  };
  pad.changed.on(render);
  for (const signal of [courier.changed, overlay.changed]) signal.on(() => pad.phase === "empty" && render());
  render();
  return element;
}

import { button, iconButton, setPressed } from "../core/controls";
import { fill, h } from "../core/dom";
import { icon } from "../core/icons";
import type { Overlay } from "../core/overlay";
import type { Desk } from "../work/desk";
import { batchList } from "./batch-list";
import { feedRows } from "./feed";
import { Rows } from "./rows";
import { dollars, hotkey, keys } from "./words";

const shortcuts = [
  ["Pick, or close", hotkey],
  ["Draw", `${keys.alt}D`],
  ["Select several", `${keys.shift}Click`],
  ["Parent, child, siblings", `${keys.alt}Arrows`],
  ["Send a comment", "Enter"],
  ["Add it to the batch", `${keys.command}Enter`],
  ["Edit text", "Double-click"],
  ["Reorder", "Drag", "Arrows"],
  ["Move freely", `${keys.alt}Drag`, `${keys.shift}Arrows`],
  ["Remove", "Delete"],
  ["Undo the last run", `${keys.command}Z`],
  ["Step back", "Esc"],
];

function budgetMeter(spentUsd: number, budgetUsd: number): HTMLElement {
  const level = h("i");
  level.style.width = `${Math.min(100, (100 * spentUsd) / budgetUsd)}%`;
  const text = `${dollars(spentUsd)} of ${dollars(budgetUsd)}`;
  return h("p", { class: "budget", attrs: { title: "Spent on the model, of the budget" } }, text, h("span", { class: "meter" }, level));
}

/** The dock's upper part: the batch, and the activity. */
export function panel(overlay: Overlay, desk: Desk): HTMLElement {
  const { ledger } = desk;
  const list = h("ol", { class: "feed", attrs: { "aria-label": "Activity" } });
  const rows = new Rows(list);
  const budget = h("div");
  const reload = button("outlined", () => location.reload(), "Reload");
  const trouble = h("span");
  const banner = h("div", { class: "banner" }, trouble, reload);
  const help = h(
    "div",
    { class: "help" },
    h("p", {}, "Pick an element and say what should change. The source and the design both follow."),
    h("dl", {}, ...shortcuts.flatMap(([what, ...ways]) => [h("dt", {}, what), h("dd", {}, ...ways.map((way) => h("kbd", {}, way)))])),
  );
  let isHelping = false;
  const helpToggle = iconButton("Keys and gestures", icon("keyboard"), () => {
    isHelping = !isHelping;
    render();
  });

  const render = (): void => {
    const { connection } = ledger;
    const feed = feedRows(desk);
    rows.show(feed);
    help.hidden = !isHelping && (feed.length > 0 || desk.batch.drafts.length > 0);
    list.hidden = !help.hidden;
    helpToggle.hidden = feed.length === 0 && !isHelping;
    setPressed(helpToggle, isHelping);
    activity.hidden = feed.length === 0 && help.hidden;
    banner.hidden = connection !== "offline" && connection !== "expired";
    reload.hidden = connection !== "expired";
    fill(trouble, connection === "expired" ? "s2c has restarted. Your comments are kept." : "s2c is not running. Your comments are kept.");
    fill(budget, ledger.budget && ledger.budget.budgetUsd > 0 && budgetMeter(ledger.budget.spentUsd, ledger.budget.budgetUsd));
  };
  const activity = h("section", {}, h("div", { class: "row heading" }, h("h2", { class: "spring" }, "Activity"), budget, helpToggle), list, help);
  ledger.changed.on(render);
  desk.batch.changed.on(render);
  render();
  return h("div", { class: "card panel", attrs: { id: "panel" } }, banner, batchList(overlay, desk), activity);
}

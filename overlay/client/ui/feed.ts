import { button, iconButton } from "../core/controls";
import { type Child, h } from "../core/dom";
import { icon } from "../core/icons";
import type { Conflict, Result } from "../protocol";
import type { Desk } from "../work/desk";
import { type Entry, isStalled, needsAttention, type Notice, type Request, type Sync } from "../work/ledger";
import type { Row } from "./rows";
import { badge, type Standing, standingOf } from "./status";
import { counted, dollars, fileNames, plainReason, prose, sentence } from "./words";

const directions: Record<Result["direction"], string> = { "pen-to-code": "Design → code", "code-to-pen": "Code → design", "page-to-code": "Page → code" };

const changesShown = 3;

function entry(standing: Omit<Standing, "label">, title: string, corner: Child, ...details: Child[]): HTMLElement {
  return h("li", { class: "entry" }, badge(standing), h("div", { class: "body" }, h("p", { class: "title" }, title), ...details), corner);
}

function meta(...parts: (string | false | 0 | undefined)[]): HTMLElement {
  const text = parts.filter(Boolean).join(" · ");
  return h("p", { class: "meta", attrs: { title: text } }, text);
}

/** Puts a link to a run's report at the end of a line. */
function withReport({ link }: Desk, run: string | undefined, line: HTMLElement): HTMLElement {
  const href = run && link.reportUrl(run);
  return h("div", { class: "byline" }, line, href && h("a", { attrs: { href, target: "_blank", rel: "noreferrer" } }, "Report"));
}

function actions(...buttons: Child[]): Child {
  return buttons.some(Boolean) && h("div", { class: "actions" }, ...buttons);
}

function undoButton({ link }: Desk, run: string): HTMLElement {
  return iconButton("Undo", icon("undo"), () => void link.undo(run));
}

function review({ link }: Desk, run: string): Child {
  return actions(button("primary", () => void link.act("apply", { run }), "Apply"), button("outlined", () => void link.undo(run), "Turn down"));
}

function remedies({ link, ledger }: Desk, request: Request): Child {
  const { id, status, shared, route, question } = request;
  const retry = (how: { all?: boolean; model?: boolean }) => () => void link.act("retry", { id, ...how });
  const again = route === "model" || question;
  return (status === "refused" || status === "failed" || isStalled(request)) && actions(
    shared && button("outlined", retry({ all: true }), icon("layers"), "All instances"),
    ledger.budget?.agent !== "none" && button("outlined", retry({ model: true }), icon("spark"), again ? "Try again" : "Ask Claude"),
  );
}

function requestRow(desk: Desk, request: Request): HTMLElement {
  const { id, status, run, reason, answer, route, costUsd, steps = [], files, subject, unfollowed } = request;
  const standing = standingOf(request, desk.ledger);
  const live = run && !desk.ledger.undone.includes(run) ? run : undefined;
  const dismissible = status !== "held" && status !== "applied" && (needsAttention(request) || Boolean(request.unsent) || status === "handed-over");
  const corner = live && status === "applied" ? undoButton(desk, live) : dismissible && iconButton("Dismiss", icon("close"), () => void desk.link.dismiss(id));
  const cost = costUsd ? dollars(costUsd) : route === "codemod" && status === "applied" && "no model";
  const row = entry(
    standing,
    request.comment,
    corner,
    withReport(desk, run, meta(standing.label, cost, files?.length ? fileNames(files) : subject)),
    steps.length > 0 && h("ol", { class: "steps" }, ...steps.map((step) => h("li", { class: "clipped" }, sentence(step)))),
    reason && (live || !run) && h("p", { class: "reason" }, ...prose(plainReason(reason))),
    unfollowed && live && h("p", { class: "reason" }, ...prose(`Not in the design: ${unfollowed}`)),
    answer && h("p", { class: "answer" }, ...prose(answer)),
    status === "held" && live ? review(desk, live) : remedies(desk, request),
  );
  row.dataset.status = status;
  return row;
}

function changeLine({ subject, property, to, outcome, reason }: Result): HTMLElement {
  const value = typeof to === "string" || typeof to === "number" ? ` → ${to}` : "";
  const what = property === "presence" ? (to ? "added" : "removed") : property + value;
  const text = `${subject}: ${what}${outcome === "applied" ? "" : ` (${reason ?? outcome})`}`;
  return h("li", { class: "clipped", attrs: { title: text } }, text);
}

function syncRow(desk: Desk, { run, changes, costUsd }: Sync): HTMLElement {
  const undone = run !== undefined && desk.ledger.undone.includes(run);
  const has = (outcome: Result["outcome"]): boolean => changes.some((change) => change.outcome === outcome);
  const held = run && !undone && changes.some(({ reason }) => reason?.includes("held for review"));
  const label = undone ? "Undone" : held ? "Held for review" : has("applied") && "Synced";
  return entry(
    { image: undone ? "undo" : held ? "pause" : "sync", tone: has("failed") ? "bad" : held ? "warn" : "plain" },
    [...new Set(changes.map((change) => directions[change.direction]))].join(", "),
    run && !undone && has("applied") && undoButton(desk, run),
    withReport(desk, run, meta(label, counted(changes.length, "change"), costUsd && dollars(costUsd))),
    h("ul", { class: "changes" }, ...changes.slice(0, changesShown).map(changeLine)),
    held && review(desk, run),
  );
}

function noticeRow({ ledger }: Desk, { id, type, text }: Notice): HTMLElement {
  return entry({ image: "alert", tone: type === "error" ? "bad" : "plain" }, sentence(text), iconButton("Dismiss", icon("close"), () => ledger.remove(id)));
}

function conflictRow({ link }: Desk, conflict: Conflict): HTMLElement {
  const take = (side: "design" | "code" | "merge", label: string): HTMLElement =>
    button("outlined", () => void link.act("choose", { key: conflict.key, take: side }), label);
  const side = (name: string, value: string): HTMLElement[] => [h("dt", {}, name), h("dd", {}, value || "none")];
  const row = entry(
    { image: "sync", tone: "warn" },
    conflict.subject,
    undefined,
    meta("Conflict", `${conflict.property} changed on both sides`),
    h("dl", { class: "sides" }, ...side("Base", conflict.base), ...side("Design", conflict.design), ...side("Code", conflict.code)),
    actions(take("design", "Keep design"), take("code", "Keep code"), conflict.mergeable && take("merge", "Merge")),
  );
  row.classList.add("conflict");
  return row;
}

/** Returns the conflicts, and then all that has happened, newest first. */
export function feedRows(desk: Desk): Row[] {
  const { entries, conflicts, undone, connection, budget } = desk.ledger;
  const rowOf = (one: Entry): Row => ({
    key: JSON.stringify([{ ...one, baseline: 0, unsent: "unsent" in one && Boolean(one.unsent) }, "run" in one && undone.includes(one.run ?? ""), connection, budget?.agent]),
    build: () => (one.type === "request" ? requestRow(desk, one) : one.type === "sync" ? syncRow(desk, one) : noticeRow(desk, one)),
  });
  return [
    ...conflicts.map((conflict) => ({ key: JSON.stringify(conflict), build: () => conflictRow(desk, conflict) })),
    ...entries.toReversed().map(rowOf),
  ];
}

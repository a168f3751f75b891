import { find } from "../check/mark";
import { iconButton } from "../core/controls";
import { currentRoute } from "../core/describe";
import { h } from "../core/dom";
import { icon } from "../core/icons";
import type { Overlay } from "../core/overlay";
import type { Ledger, Request } from "../work/ledger";
import { boundsOf, placeBeside } from "./place";
import { Rows } from "./rows";
import { badge, standingOf } from "./status";
import { plainReason, prose } from "./words";

/** Shows each question beside its element, with the answer once there is one, until it is closed. */
export function bubbles(overlay: Overlay, ledger: Ledger, obstacles: Element[]): HTMLElement {
  const list = h("div", { class: "layer" });
  const rows = new Rows(list);

  const build = (request: Request): HTMLElement => {
    const standing = standingOf(request, ledger);
    const close = iconButton("Close the answer", icon("close"), () => ledger.amend(request.id, { read: true }));
    const text = request.answer ?? (request.reason ? plainReason(request.reason) : `${standing.label}…`);
    return h(
      "section",
      { class: "card bubble entry", attrs: { role: "note", "aria-label": "Answer" } },
      badge(standing),
      h("div", { class: "body" }, h("p", { class: "meta" }, request.comment), h("p", { class: "answer" }, ...prose(text))),
      close,
    );
  };

  ledger.changed.on(() => overlay.layout.invalidate());
  overlay.layout.on(() => {
    const shown = ledger.requests.flatMap((request) => {
      const { question, read, baseline } = request;
      if (!question || read || overlay.mode === "closed" || baseline?.route !== currentRoute()) return [];
      const elements = baseline.targets.flatMap(({ mark }) => find(mark) ?? []);
      const bounds = boundsOf(elements);
      return elements.length > 0 && bounds.bottom > 0 && bounds.top < innerHeight ? [{ request, bounds }] : [];
    });
    rows.show(shown.map(({ request }) => ({ key: JSON.stringify([request.id, request.status, request.answer, request.reason]), build: () => build(request) })));
    const cards = [...list.querySelectorAll<HTMLElement>(".bubble")];
    for (const [i, { bounds }] of shown.entries()) {
      if (cards[i]) placeBeside(cards[i], bounds, [...obstacles, ...cards.slice(0, i)]);
    }
  });
  return list;
}

import { button, iconButton } from "../core/controls";
import { fill, h } from "../core/dom";
import { icon } from "../core/icons";
import type { Overlay } from "../core/overlay";
import type { Desk } from "../work/desk";
import type { Draft } from "../work/draft";
import { Rows } from "./rows";

const steps: Record<string, number> = { ArrowUp: -1, ArrowDown: 1 };

/** The dock's list of comments that are yet to be sent. */
export function batchList(overlay: Overlay, desk: Desk): HTMLElement {
  const { batch } = desk;
  const list = h("ol", { attrs: { "aria-label": "Batch" } });
  const rows = new Rows(list);
  const send = button("primary", () => void desk.send(batch.take()));
  const section = h("section", { class: "batch" }, h("div", { class: "row heading" }, h("h2", {}, "Batch"), send), list);

  const move = (draft: Draft, place: number): void => {
    batch.move(draft, place);
    overlay.announce(`Moved to place ${batch.drafts.indexOf(draft) + 1} of ${batch.drafts.length}`);
  };

  const drag = (draft: Draft, row: HTMLElement): void => {
    const end = (): boolean => {
      stop();
      row.classList.remove("dragged");
      return true;
    };
    const pointermove = ({ clientY }: PointerEvent): boolean => {
      const isAbove = (other: Element): boolean => other !== row && other.getBoundingClientRect().top + other.clientHeight / 2 < clientY;
      const place = [...list.children].filter(isAbove).length;
      if (place !== batch.drafts.indexOf(draft)) move(draft, place);
      return true;
    };
    const stop = overlay.input.claim({ pointermove, pointerup: end, pointercancel: end });
    row.classList.add("dragged");
  };

  const build = (draft: Draft): HTMLElement => {
    const { item, subject } = draft;
    const keydown = (event: KeyboardEvent): void => {
      const step = steps[event.key];
      if (!step) return;
      event.preventDefault();
      move(draft, batch.drafts.indexOf(draft) + step);
    };
    const grip = h(
      "button",
      { class: "button grip", attrs: { type: "button", "aria-label": "Reorder, with the arrow keys" }, on: { keydown, pointerdown: () => drag(draft, row) } },
      icon("grip"),
    );
    const box = h("textarea", { attrs: { rows: "1", "aria-label": `Comment on ${subject}` }, on: { input: () => batch.reword(draft, box.value) } });
    box.value = item.comment;
    const facts = [item.kind === "ask" && "Question", subject, item.route, item.screenshot && "screenshot"].filter(Boolean).join(" · ");
    const remove = iconButton("Remove", icon("close"), () => batch.remove(draft));
    const row = h("li", { class: "entry" }, grip, h("div", { class: "body" }, box, h("p", { class: "meta" }, facts)), remove);
    return row;
  };

  const render = (): void => {
    section.hidden = batch.drafts.length === 0;
    fill(send, `Send ${batch.drafts.length}`, icon("send"));
    rows.show(batch.drafts.map((draft) => ({ key: draft.item.id, build: () => build(draft) })));
  };
  batch.changed.on(render);
  render();
  return section;
}

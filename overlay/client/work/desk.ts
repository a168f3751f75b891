import { areaFor } from "../check/boxes";
import { type Baseline, Checker, measureAll } from "../check/checker";
import { find, markOf } from "../check/mark";
import { shownVersions, type Target } from "../check/measure";
import type { Api } from "../core/api";
import { currentRoute, describe } from "../core/describe";
import type { ElementEdit, Gesture } from "../core/overlay";
import type { Edit, Ink } from "../protocol";
import { Batch } from "./batch";
import { type Draft, draftOf, type Note, refreshed } from "./draft";
import { isSettled, Ledger, type Request } from "./ledger";
import { Link } from "./link";

function described(edit: ElementEdit): Edit {
  const target = describe(edit.target);
  return edit.op === "move" ? { ...edit, target, other: describe(edit.other) } : { ...edit, target };
}

function targetOf(edit: ElementEdit, ink?: Ink): Target {
  const mark = markOf(edit.target);
  return edit.op === "move" ? { mark, other: markOf(edit.other), into: edit.place === "into" } : { mark, area: areaFor(edit.target, ink) };
}

function baselineOf(targets: Target[], relative = false): Baseline {
  return { route: currentRoute(), targets, before: measureAll(targets), versions: shownVersions(), relative };
}

/** Takes comments, questions and gestures, and sees each through to its end. */
export class Desk {
  readonly ledger = new Ledger();
  readonly batch = new Batch();
  readonly link: Link;
  readonly #checker: Checker;

  constructor(api: Api) {
    this.link = new Link(api, this.ledger);
    this.#checker = new Checker(api, this.ledger);
  }

  draft(elements: readonly Element[], note: Note): Draft {
    return this.#checker.previews.without(() => draftOf(elements, note));
  }

  /** Resolves once all are settled. A draft of another route cannot be measured, and goes unchecked. */
  send(drafts: Draft[]): Promise<Request[]> {
    const requests = drafts.map((draft) => this.#checker.previews.without(() => {
      const fresh = refreshed(draft);
      return requestOf(fresh ?? draft, fresh && baselineOf(fresh.marks.map((mark) => ({ mark, area: areaFor(find(mark), fresh.item.ink) }))));
    }));
    return Promise.all(requests.map((request) => this.#enter(request)));
  }

  submit({ comment, edits, ink, preview }: Gesture): Promise<Request> {
    const { previews } = this.#checker;
    preview?.hide();
    const request = previews.without(() => {
      const draft = draftOf([...new Set(edits.map((edit) => edit.target))], { comment, ink });
      draft.item.edits = edits.map(described);
      return requestOf(draft, baselineOf(edits.map((edit) => targetOf(edit, ink)), edits.some((edit) => edit.op !== "style")));
    });
    if (preview) previews.add(request.id, preview);
    return this.#enter(request);
  }

  /** Takes back this tab's last run, once what is under way has landed. */
  async undoLast(): Promise<boolean> {
    const { ledger } = this;
    const isLanding = ({ subject, status, route }: Request): boolean =>
      Boolean(subject) && route !== "model" && (status === "queued" || status === "working");
    await ledger.until(() => ledger.connection !== "online" || !ledger.requests.some(isLanding));
    return ledger.lastRun !== undefined && this.link.undo(ledger.lastRun);
  }

  #enter(request: Request): Promise<Request> {
    this.ledger.add(request);
    this.link.flush();
    return this.ledger.until(() => isSettled(request) && request);
  }
}

function requestOf({ item, subject }: Draft, baseline: Baseline | undefined): Request {
  return { type: "request", id: item.id, status: "queued", comment: item.comment, subject, question: item.kind === "ask", unsent: item, baseline };
}

// A tool turns a motion into edits. The pointer and the arrow keys both make motions, so each gesture is written once.

import type { ElementEdit, Preview } from "../core/overlay";
import type { Ink, Theme } from "../protocol";
import type { Point } from "./geometry";

export interface Motion {
  /** How far it has come since its start, scrolling included. */
  by: Point;
  /** Where the pointer is. Keys have none. */
  pointer?: Point;
  alt: boolean;
  shift: boolean;
  /** True while Ctrl or Cmd turns snapping off. */
  exact: boolean;
}

/** What ending the gesture now would do. With no edits, that is nothing. */
export interface Proposal {
  comment: string;
  edits: ElementEdit[];
  ink?: Ink;
  /** Stands in for the edits' own preview until the gesture ends. */
  preview?: Preview;
  /** Draws guides and labels, once the preview shows. */
  marks?: () => HTMLElement[];
}

/** What a gesture acts on. */
export interface Subject {
  /** The one whose handle is held. */
  element: Element;
  /** The whole selection. */
  elements: readonly Element[];
  theme: Theme;
}

/** Measures its subject once. What it returns is called for each motion, with the gesture's preview hidden. */
export type Tool<Input = Motion> = (subject: Subject) => (input: Input) => Proposal;

export function modifiersOf(event: MouseEvent | KeyboardEvent): Omit<Motion, "by"> {
  return { alt: event.altKey, shift: event.shiftKey, exact: event.ctrlKey || event.metaKey };
}

/** Rounds away the noise of layout. */
export function tidy(length: number): number {
  return Math.round(length * 100) / 100 || 0;
}

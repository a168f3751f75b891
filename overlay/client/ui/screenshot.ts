import { h } from "../core/dom";
import { boundsOf } from "./place";

const margin = 8;
const longestSide = 1400;

/** The API is missing on phones, and outside a secure context. */
export function canCapture(): boolean {
  return "mediaDevices" in navigator && "getDisplayMedia" in navigator.mediaDevices;
}

/** Asks to see this tab, and returns the part of it that shows the elements. `veils` are hidden meanwhile. */
export async function capture(elements: readonly Element[], ...veils: HTMLElement[]): Promise<HTMLCanvasElement> {
  const options = { video: { displaySurface: "browser" }, preferCurrentTab: true };
  const stream = await navigator.mediaDevices.getDisplayMedia(options);
  try {
    if (stream.getVideoTracks()[0]?.getSettings().displaySurface !== "browser") throw new Error("share this tab, not a window or a screen");
    for (const veil of veils) veil.style.opacity = "0";
    const video = h("video");
    video.muted = true;
    video.srcObject = stream;
    await video.play();
    // The stream lags behind the page, which the browser's sharing bar has also just resized.
    await new Promise((resolve) => setTimeout(resolve, 350));
    return crop(video, boundsOf(elements));
  } finally {
    for (const veil of veils) veil.style.opacity = "";
    for (const track of stream.getTracks()) track.stop();
  }
}

function crop(video: HTMLVideoElement, bounds: DOMRect): HTMLCanvasElement {
  const density = video.videoWidth / innerWidth;
  const [left, top] = [Math.max(0, bounds.left - margin), Math.max(0, bounds.top - margin)];
  const width = (Math.min(innerWidth, bounds.right + margin) - left) * density;
  const height = (Math.min(innerHeight, bounds.bottom + margin) - top) * density;
  if (width < 1 || height < 1) throw new Error("scroll the element into view first");
  const scale = Math.min(1, longestSide / Math.max(width, height));
  const canvas = h("canvas", { attrs: { role: "img", "aria-label": "The screenshot" } });
  canvas.width = Math.ceil(width * scale);
  canvas.height = Math.ceil(height * scale);
  canvas.getContext("2d")?.drawImage(video, left * density, top * density, width, height, 0, 0, canvas.width, canvas.height);
  return canvas;
}

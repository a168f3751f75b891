import { iconButton, setPressed } from "../core/controls";
import { icon } from "../core/icons";

interface Recognition {
  lang: string;
  interimResults: boolean;
  addEventListener(type: "result", listener: (event: { results: SpeechRecognitionResultList }) => void): void;
  addEventListener(type: "error", listener: (event: { error: string }) => void): void;
  addEventListener(type: "end", listener: () => void): void;
  start(): void;
  abort(): void;
}

type Speech = Partial<Record<"SpeechRecognition" | "webkitSpeechRecognition", new () => Recognition>>;

interface Field {
  read(): string;
  write(text: string): void;
  fail(reason: string): void;
}

function recognizer(): (new () => Recognition) | undefined {
  return (window as Speech).SpeechRecognition ?? (window as Speech).webkitSpeechRecognition;
}

/** Adds what is spoken to a text, where the browser can. */
export class Dictation {
  readonly button = iconButton("Dictate", icon("mic"), () => (this.#listening ? this.stop() : this.#start()));
  readonly #text: Field;
  #listening: Recognition | undefined;

  constructor(text: Field) {
    this.#text = text;
    this.button.hidden = !recognizer();
    setPressed(this.button, false);
  }

  stop(): void {
    this.#listening?.abort();
    this.#listening = undefined;
    setPressed(this.button, false);
  }

  #start(): void {
    const Recognizer = recognizer();
    if (!Recognizer) return;
    const recognition = new Recognizer();
    const typed = this.#text.read().trimEnd();
    recognition.lang = navigator.language;
    recognition.interimResults = true;
    recognition.addEventListener("result", ({ results }) => {
      const spoken = Array.from(results, (result) => result[0]?.transcript).join("");
      if (this.#listening === recognition) this.#text.write(`${typed} ${spoken.trim()}`.trim());
    });
    recognition.addEventListener("error", ({ error }) => {
      if (error !== "aborted") this.#text.fail(`Dictation stopped: ${error.replaceAll("-", " ")}`);
    });
    recognition.addEventListener("end", () => {
      if (this.#listening === recognition) this.stop();
    });
    this.#listening = recognition;
    setPressed(this.button, true);
    recognition.start();
  }
}

import { element, fill } from "./dom.ts";

/** How long a button waits for its reply before it can be pressed again. */
const ANSWER_MS = 10_000;

/** A button that cannot be pressed twice at once. It is never `disabled`, which would drop focus. */
export class ActionButton {
  readonly element: HTMLButtonElement = element("button");
  #isEnabled = true;
  #waiting?: ReturnType<typeof setTimeout>;

  constructor(private label: string, act: () => Promise<void>, onSilence: () => void) {
    this.element.onclick = async () => {
      if (!this.#isEnabled || this.#waiting !== undefined) return;
      const own = setTimeout(() => {
        this.#setWaiting(undefined);
        onSilence();
      }, ANSWER_MS);
      this.#setWaiting(own);
      await act();
      clearTimeout(own);
      if (this.#waiting === own) this.#setWaiting(undefined);
    };
    this.#draw();
  }

  set(label: string, isEnabled: boolean): void {
    this.label = label;
    this.#isEnabled = isEnabled;
    this.#draw();
  }

  #setWaiting(timer: ReturnType<typeof setTimeout> | undefined): void {
    this.#waiting = timer;
    this.#draw();
  }

  #draw(): void {
    const isWaiting = this.#waiting !== undefined;
    fill(this.element, isWaiting ? "Working…" : this.label);
    this.element.ariaDisabled = String(isWaiting || !this.#isEnabled);
  }
}

import type { RadixelError } from '../core/errors.ts';

interface Waiter {
  resolve(value: unknown): void;
  reject(error: RadixelError): void;
  readonly carriesFailures: boolean;
}

/** Await it, or poll `done`. */
export interface Fence extends Promise<void> {
  /** Also true once it has been rejected, because its renderer has ended. */
  readonly done: boolean;
}

/**
 * The promises that a renderer has yet to settle, and the failures that it has yet to tell of. A failure is told once:
 * to the call that caused it if that is still running, else to a waiting `finish` or `snapshot`, else to `onError`.
 */
export class Replies {
  readonly #waiters = new Map<number, Waiter>();
  readonly #failures: RadixelError[] = [];
  readonly #onError: (error: RadixelError) => void;
  #carriers = 0;
  #lastTicket = 0;

  constructor(onError: (error: RadixelError) => void) {
    this.#onError = onError;
  }

  /** `send` submits the step that will be answered under its ticket. If it throws, the promise rejects. */
  ask<Value>(carriesFailures: boolean, send: (ticket: number) => void): Promise<Value> {
    return new Promise((resolve, reject) => {
      const ticket = ++this.#lastTicket;
      this.#waiters.set(ticket, { resolve, reject, carriesFailures });
      if (carriesFailures) this.#carriers++;
      try {
        send(ticket);
      } catch (error) {
        this.answer(ticket, undefined, error as RadixelError);
      }
    });
  }

  askFence(send: (ticket: number) => void): Fence {
    const ticket = this.#lastTicket + 1;
    const promise = this.ask<void>(false, send);
    // An app that only polls has no use for the rejection.
    promise.catch(() => {});
    return Object.defineProperty(promise, 'done', { get: () => !this.#waiters.has(ticket) }) as Fence;
  }

  answer(ticket: number, value: unknown, failure?: RadixelError): void {
    const waiter = this.#waiters.get(ticket);
    if (!waiter) return;
    this.#waiters.delete(ticket);
    const carries = waiter.carriesFailures && (!failure || failure === this.#failures[0]);
    const error = (carries ? this.#failures.shift() : undefined) ?? failure;
    if (error) waiter.reject(error);
    else waiter.resolve(value);
    if (waiter.carriesFailures) this.#carriers--;
    if (this.#failures.length > 0) this.#tellUnclaimedLater();
  }

  fail(error: RadixelError): void {
    this.#failures.push(error);
    this.#tellUnclaimedLater();
  }

  /** Runs `call`, then throws the first failure that it caused. */
  throwing(call: () => void): void {
    const earlier = this.#failures.length;
    call();
    if (this.#failures.length > earlier) throw this.#failures.splice(earlier, 1)[0];
  }

  rejectAll(error: RadixelError): void {
    for (const ticket of this.#waiters.keys()) this.answer(ticket, undefined, error);
  }

  #tellUnclaimedLater(): void {
    queueMicrotask(() => {
      if (this.#carriers === 0) for (const error of this.#failures.splice(0)) this.#onError(error);
    });
  }
}

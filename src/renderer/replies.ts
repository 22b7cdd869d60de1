import type { RadixelError } from '../core/errors.ts';

interface Waiter {
  resolve(value: unknown): void;
  reject(error: RadixelError): void;
}

/**
 * The promises that a renderer has yet to settle, and the failures that it has yet to tell of. A failure is told once:
 * to the call that caused it if that is still running, else to the next promise to settle, else to `onError`.
 */
export class Replies {
  readonly #waiters = new Map<number, Waiter>();
  readonly #failures: RadixelError[] = [];
  readonly #onError: (error: RadixelError) => void;
  #lastTicket = 0;

  constructor(onError: (error: RadixelError) => void) {
    this.#onError = onError;
  }

  /** `send` submits the step that will be answered under its ticket. If it throws, the promise rejects. */
  ask<Value>(send: (ticket: number) => void): Promise<Value> {
    return new Promise((resolve, reject) => {
      const ticket = ++this.#lastTicket;
      this.#waiters.set(ticket, { resolve, reject });
      try {
        send(ticket);
      } catch (error) {
        this.#waiters.delete(ticket);
        reject(error);
      }
    });
  }

  answer(ticket: number, value: unknown, failure?: RadixelError): void {
    const waiter = this.#waiters.get(ticket);
    if (!waiter) return;
    this.#waiters.delete(ticket);
    const error = failure ?? this.#failures.shift();
    if (error) waiter.reject(error);
    else waiter.resolve(value);
    this.#tellUnclaimed();
  }

  fail(error: RadixelError): void {
    this.#failures.push(error);
    queueMicrotask(() => this.#tellUnclaimed());
  }

  /** Runs `call`, then throws the first failure that it caused. */
  throwing(call: () => void): void {
    const earlier = this.#failures.length;
    call();
    if (this.#failures.length > earlier) throw this.#failures.splice(earlier, 1)[0];
  }

  /** Returns whether anyone was waiting. */
  rejectAll(error: RadixelError): boolean {
    const waiters = [...this.#waiters.values()];
    this.#waiters.clear();
    for (const waiter of waiters) waiter.reject(error);
    return waiters.length > 0;
  }

  #tellUnclaimed(): void {
    if (this.#waiters.size === 0) for (const error of this.#failures.splice(0)) this.#onError(error);
  }
}

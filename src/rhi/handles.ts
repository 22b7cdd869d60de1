import { RadixelError } from '../core/errors.ts';

/** A GPU object's slot in the low 20 bits and that slot's generation above them. 0 is no object. */
export type Handle<Kind extends string = string> = number & { readonly kind?: Kind };

const SLOT_BITS = 20;
const SLOT_MASK = (1 << SLOT_BITS) - 1;
const LAST_GENERATION = (1 << (32 - SLOT_BITS)) - 1;

/** Names objects before they exist, so that whoever records commands never waits for the device. */
export class HandleAllocator {
  readonly #reusable: number[] = [];
  #slots = 0;

  allocate<Kind extends string>(): Handle<Kind> {
    return this.#reusable.pop() ?? ++this.#slots;
  }

  /** A slot that has run out of generations is retired, so no handle is ever issued twice. */
  free(handle: Handle): void {
    if (handle >>> SLOT_BITS < LAST_GENERATION) this.#reusable.push(handle + (1 << SLOT_BITS));
  }
}

/** The device's objects, by handle. */
export class HandleTable<T> {
  readonly #handles: number[] = [];
  readonly #objects: (T | undefined)[] = [];

  has(handle: Handle): boolean {
    return handle !== 0 && this.#handles[handle & SLOT_MASK] === handle;
  }

  get(handle: Handle): T {
    if (this.has(handle)) return this.#objects[handle & SLOT_MASK] as T;
    const name = `slot ${handle & SLOT_MASK}, generation ${handle >>> SLOT_BITS}`;
    throw new RadixelError('stale-handle', `The GPU object in ${name} was released or never created.`);
  }

  set(handle: Handle, object: T): void {
    this.#handles[handle & SLOT_MASK] = handle;
    this.#objects[handle & SLOT_MASK] = object;
  }

  take(handle: Handle): T {
    const object = this.get(handle);
    this.#handles[handle & SLOT_MASK] = 0;
    this.#objects[handle & SLOT_MASK] = undefined;
    return object;
  }
}

// A parent's children as an array, for access by index. The links are the truth. The array is made when first asked
// for, and patched only while it is being read between changes, so an app that never reads it pays nothing.

import { RadixelError } from '../core/errors.ts';
import type { SceneNode } from './node.ts';

function refuseReordering(): never {
  throw new RadixelError('invalid-argument', 'children cannot be reordered in place. Set zIndex, or use addChildAt.');
}

/** Other engines let an app sort `children`, which here would change the array and not the picture. */
const REFUSALS = { sort: { value: refuseReordering }, reverse: { value: refuseReordering } };

export class ChildList {
  #nodes: SceneNode[] = [];
  #wasRead = false;
  /** The app has the array, and may be looping over it. */
  #isLent = false;

  constructor(first: SceneNode | null) {
    for (let child = first; child !== null; child = child._next) this.#nodes.push(child);
  }

  at(index: number): SceneNode {
    this.#wasRead = true;
    return this.#nodes[index];
  }

  lend(): readonly SceneNode[] {
    this.#wasRead = true;
    if (!this.#isLent) Object.defineProperties(this.#nodes, REFUSALS);
    this.#isLent = true;
    return this.#nodes;
  }

  /** Both changes return the list, or null if it is no longer worth keeping. */
  insert(child: SceneNode, before: SceneNode | null): ChildList | null {
    // Appending cannot upset a loop, and in place it keeps one that adds a child and reads `children` linear.
    if (before === null) this.#nodes.push(child);
    else if (this.#prepareChange()) this.#nodes.splice(this.#indexOf(before), 0, child);
    else return null;
    return this;
  }

  remove(child: SceneNode): ChildList | null {
    if (!this.#prepareChange()) return null;
    this.#nodes.splice(this.#indexOf(child), 1);
    return this;
  }

  #indexOf(child: SceneNode): number {
    const last = this.#nodes.length - 1;
    return this.#nodes[last] === child ? last : this.#nodes.indexOf(child);
  }

  #prepareChange(): boolean {
    if (!this.#wasRead) return false;
    if (this.#isLent) this.#nodes = this.#nodes.slice();
    this.#wasRead = this.#isLent = false;
    return true;
  }
}

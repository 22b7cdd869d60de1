// Frees the rows of nodes that were dropped without `destroy`.
//
// A child keeps its parent alive and a parent its children, so a tree dies as a whole and only its root needs
// watching. Watching is costly, so it waits until the end of the task, by when most new nodes have a parent.

import { narrowCells } from '../../assembly/cells.ts';
import { DIRTY_LINKS, FIRST_CHILD, NEXT_SIBLING } from '../../assembly/layout/nodes.ts';
import { nodeTable } from '../core/tables.ts';
import { loadI32 } from '../core/views.ts';
import type { SceneNode } from './node.ts';

const UNWATCHED = 0;
const LISTED = 1;
const WATCHED = 2;

const listed: SceneNode[] = [];
let isFlushQueued = false;
let registry: FinalizationRegistry<number> | undefined;

/** Returns what the row held, as `Table.free` does. */
export function freeRow(row: number): number[] {
  nodeTable.mark(row, DIRTY_LINKS);
  return nodeTable.free(row);
}

function freeTree(root: number): void {
  const rows = [root];
  for (let row = rows.pop(); row !== undefined; row = rows.pop()) {
    let child = loadI32(narrowCells(row) + FIRST_CHILD);
    for (; child !== 0; child = loadI32(narrowCells(child) + NEXT_SIBLING)) rows.push(child);
    freeRow(row);
  }
}

function watchListed(): void {
  isFlushQueued = false;
  registry ??= new FinalizationRegistry(freeTree);
  for (const node of listed) {
    node._watch = node._parent === null && node._row !== 0 ? WATCHED : UNWATCHED;
    if (node._watch === WATCHED) registry.register(node, node._row, node);
  }
  listed.length = 0;
}

/** For a node that is new or has lost its parent. */
export function noteOrphan(node: SceneNode): void {
  if (node._watch !== UNWATCHED) return;
  node._watch = LISTED;
  listed.push(node);
  if (!isFlushQueued) queueMicrotask(watchListed);
  isFlushQueued = true;
}

/** For a node that has gained a parent or been destroyed. */
export function forgetOrphan(node: SceneNode): void {
  if (node._watch === WATCHED) registry?.unregister(node);
  else if (node._watch === LISTED && listed[listed.length - 1] === node) listed.pop();
  else return;
  node._watch = UNWATCHED;
}

// The order in which a tree draws, before culling.

import { branchRecord, narrowCells, parentOf } from './cells';
import { sortByNumber, sortByQueue } from './keys';
import { CHORES, NEXT_DRAWN, ORDER_COUNT, PAIRS, ROWS, STACK, TRAITS } from './layout/header';
import { FIRST_CHILD, NEXT_SIBLING, Z_INDEX } from './layout/nodes';
import {
  BRANCH_FIRST_DRAWN,
  BRANCH_ORDER_VERSION,
  HAS_GLOBAL_Z,
  HAS_NEGATIVE_Z,
  HAS_OWN_QUEUE,
  HAS_Z,
  IS_BRANCH,
  IS_DRAWABLE,
  IS_HIDDEN,
  REORDER,
  SORT_CHILDREN,
} from './layout/records';
import { loadI32, loadU8, storeI32, storeU8 } from './memory';

/** On a stack entry: draw the node's own image, its children having been stacked already. */
const OWN_IMAGE: i32 = 1 << 30;

/**
 * Gives the row's tree a new order version. The climb stops at a row that already awaits reordering: either the root
 * has been told, or the row is out of sight and the root will be told when that changes.
 */
export function invalidateOrder(row: i32): void {
  const chores = loadI32(CHORES);
  let at = row;
  while ((loadU8(chores + at) & REORDER) === 0) {
    storeU8(chores + at, loadU8(chores + at) | REORDER);
    const parent = parentOf(at);
    if (parent === 0) {
      renewOrderVersion(at);
      return;
    }
    at = parent;
  }
}

export function renewOrderVersion(root: i32): void {
  storeI32(ORDER_COUNT, loadI32(ORDER_COUNT) + 1);
  storeI32(branchRecord(root) + BRANCH_ORDER_VERSION, loadI32(ORDER_COUNT));
}

export function orderVersion(root: i32): i32 {
  return loadI32(branchRecord(root) + BRANCH_ORDER_VERSION);
}

/** Lists the children as the values of `pairs`, sorted by `zIndex`, and keeps that order as a chain. */
function sortChildren(parent: i32, pairs: i32): i32 {
  const traits = loadI32(TRAITS);
  let count = 0;
  let union = 0;
  let child = loadI32(narrowCells(parent) + FIRST_CHILD);
  for (; child !== 0; child = loadI32(narrowCells(child) + NEXT_SIBLING)) {
    storeI32(pairs + (count++ << 3) + 4, child);
    union |= loadU8(traits + child);
  }
  if ((union & HAS_Z) !== 0) sortByNumber(pairs, count, Z_INDEX);

  const nextDrawn = loadI32(NEXT_DRAWN);
  let link = branchRecord(parent) + BRANCH_FIRST_DRAWN;
  for (let index = 0; index < count; index++) {
    const row = loadI32(pairs + (index << 3) + 4);
    storeI32(link, row);
    link = nextDrawn + (row << 2);
  }
  storeI32(link, 0);
  return count;
}

function recallChildren(parent: i32, pairs: i32): i32 {
  const nextDrawn = loadI32(NEXT_DRAWN);
  let count = 0;
  let child = loadI32(branchRecord(parent) + BRANCH_FIRST_DRAWN);
  for (; child !== 0; child = loadI32(nextDrawn + (child << 2))) storeI32(pairs + (count++ << 3) + 4, child);
  return count;
}

/** Stacks a node's children, last first, with its own image above those whose `zIndex` is not negative. */
function stackBranch(parent: i32, stackTop: i32): i32 {
  const traits = loadI32(TRAITS);
  const pairs = loadI32(PAIRS);
  const chore = loadI32(CHORES) + parent;
  const count = (loadU8(chore) & SORT_CHILDREN) !== 0 ? sortChildren(parent, pairs) : recallChildren(parent, pairs);
  storeU8(chore, 0);

  let top = stackTop;
  let ownImage = parent | OWN_IMAGE;
  for (let index = count - 1; index >= 0; index--) {
    const child = loadI32(pairs + (index << 3) + 4);
    const trait = loadU8(traits + child);
    if ((trait & IS_HIDDEN) !== 0) continue;
    if (ownImage !== 0 && (trait & HAS_NEGATIVE_Z) !== 0) {
      storeI32(top, ownImage);
      top += 4;
      ownImage = 0;
    }
    storeI32(top, child);
    top += 4;
  }
  if (ownImage === 0) return top;
  storeI32(top, ownImage);
  return top + 4;
}

function applyQueues(order: i32, count: i32): void {
  const pairs = loadI32(PAIRS);
  for (let index = 0; index < count; index++) storeI32(pairs + (index << 3) + 4, loadI32(order + (index << 2)));
  sortByQueue(pairs, count);
  for (let index = 0; index < count; index++) storeI32(order + (index << 2), loadI32(pairs + (index << 3) + 4));
}

/** Lists the visible drawables under `root` in `ROWS`, in draw order, and returns how many there are. */
export function buildOrder(root: i32): i32 {
  const traits = loadI32(TRAITS);
  const stack = loadI32(STACK);
  const order = loadI32(ROWS);
  storeU8(loadI32(CHORES) + root, loadU8(loadI32(CHORES) + root) & ~REORDER);
  if ((loadU8(traits + root) & IS_HIDDEN) !== 0) return 0;

  let count = 0;
  let union = 0;
  storeI32(stack, root);
  for (let top = stack + 4; top > stack; ) {
    top -= 4;
    const entry = loadI32(top);
    const row = entry & ~OWN_IMAGE;
    const trait = loadU8(traits + row);
    if ((trait & IS_BRANCH) !== 0 && entry === row) {
      top = stackBranch(row, top);
    } else if ((trait & IS_DRAWABLE) !== 0) {
      storeI32(order + (count++ << 2), row);
      union |= trait;
    }
  }
  if ((union & (HAS_GLOBAL_Z | HAS_OWN_QUEUE)) !== 0) applyQueues(order, count);
  return count;
}

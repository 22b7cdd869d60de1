// Hands a parent's dirt down to the descendants that inherit from it.
//
// Records are relative to a space: the root of the tree, or a large subtree that has been seen to move. A space's
// own matrix is applied on the GPU, so its movement stops here and rewrites no record.

import { narrowCells, parentOf } from './cells';
import {
  CHORES,
  HIGHEST_OWNER,
  MARKS,
  OWN_SPACES,
  RESOLVE_COUNT,
  SPACE_LAST_MOVED,
  SPACE_OWNERS,
  STACK,
  TRAITS,
} from './layout/header';
import {
  DIRTY_COLOR,
  DIRTY_LOOK,
  DIRTY_POSITION,
  DIRTY_ROTATION,
  DIRTY_SHAPE,
  DIRTY_TRANSFORM,
  FIRST_CHILD,
  NEXT_SIBLING,
} from './layout/nodes';
import { ALL_DIRT, LANE_MASK } from './layout/pages';
import { IS_BRANCH, MAX_OWNERS, SETTLE, SPREAD } from './layout/records';
import { inEachByte } from './marks';
import { loadI32, loadU8, storeI32, storeU8 } from './memory';

const DIRTY_HERITAGE: i32 = DIRTY_TRANSFORM | DIRTY_LOOK;
/** What the rows of a subtree must redo when it enters or leaves a space. */
const REBASED: i32 = DIRTY_POSITION | DIRTY_ROTATION | DIRTY_COLOR;
/** A subtree earns a space when moving it rewrites this many rows. */
const SPACE_WORTHY_ROWS: i32 = 1024;
/** A space can be taken from a subtree that has stood still for this many resolves. */
const SPACE_IDLE_RESOLVES: i32 = 120;

function handedDown(row: i32, marks: i32): i32 {
  const look = marks & DIRTY_LOOK;
  if (loadU8(loadI32(OWN_SPACES) + row) !== 0 || parentOf(row) === 0) return look;
  return look | (marks & DIRTY_POSITION) | ((marks & (DIRTY_ROTATION | DIRTY_SHAPE)) !== 0 ? DIRTY_ROTATION : 0);
}

/** Whether this row and the next three are leaves, each followed by the row after it, as siblings made together are. */
function startsFourLeaves(row: i32, traits: i32): bool {
  if ((row & LANE_MASK) > LANE_MASK - 3) return false;
  const links = v128.xor(v128.load(narrowCells(row) + NEXT_SIBLING), i32x4.add(i32x4.splat(row), i32x4(1, 2, 3, 4)));
  return !v128.any_true(links) && (loadI32(traits + row) & inEachByte(IS_BRANCH)) === 0;
}

/** Marks the subtree of `seed`, whose own children also get `extra`. Returns how many rows it visited. */
function markSubtree(seed: i32, extra: i32): i32 {
  const marks = loadI32(MARKS);
  const traits = loadI32(TRAITS);
  const chores = loadI32(CHORES);
  const stack = loadI32(STACK);
  let visited = 0;
  storeI32(stack, seed);
  for (let top = stack + 4; top > stack; ) {
    top -= 4;
    const row = loadI32(top);
    storeU8(chores + row, (loadU8(chores + row) & ~SPREAD) | SETTLE);
    const bits = handedDown(row, loadU8(marks + row)) | (row === seed ? extra : 0);
    if (bits === 0) continue;
    let child = loadI32(narrowCells(row) + FIRST_CHILD);
    for (; child !== 0; child = loadI32(narrowCells(child) + NEXT_SIBLING)) {
      if (ASC_FEATURE_SIMD) {
        while (startsFourLeaves(child, traits)) {
          storeI32(marks + child, loadI32(marks + child) | inEachByte(bits));
          child += 4;
          visited += 4;
        }
      }
      visited++;
      const before = loadU8(marks + child);
      storeU8(marks + child, before | bits);
      if ((loadU8(traits + child) & IS_BRANCH) === 0) continue;
      // A branch that has spread these bits already need not do so again.
      if ((before & bits) === bits && (loadU8(chores + child) & SPREAD) === 0) continue;
      storeI32(top, child);
      top += 4;
    }
  }
  return visited;
}

function rebase(row: i32, space: i32): void {
  storeU8(loadI32(OWN_SPACES) + row, space);
  storeU8(loadI32(MARKS) + row, loadU8(loadI32(MARKS) + row) | REBASED);
  markSubtree(row, REBASED);
}

function claimSpace(row: i32): void {
  const now = loadI32(RESOLVE_COUNT);
  let chosen = 0;
  for (let space = MAX_OWNERS - 1; space > 0; space--) {
    const idle = ((now - loadI32(SPACE_LAST_MOVED + (space << 2))) | 0) > SPACE_IDLE_RESOLVES;
    if (loadI32(SPACE_OWNERS + (space << 2)) === 0 || (idle && chosen === 0)) chosen = space;
  }
  if (chosen === 0) return;
  const evicted = loadI32(SPACE_OWNERS + (chosen << 2));
  if (evicted !== 0) rebase(evicted, 0);
  storeI32(SPACE_OWNERS + (chosen << 2), row);
  storeI32(SPACE_LAST_MOVED + (chosen << 2), now);
  if (chosen > loadI32(HIGHEST_OWNER)) storeI32(HIGHEST_OWNER, chosen);
  rebase(row, chosen);
}

/** Call for every dirty row before any is spread. Returns whether the row has anything to spread. */
export function prepareSpread(row: i32, marks: i32): bool {
  const space = loadU8(loadI32(OWN_SPACES) + row);
  if (space !== 0 && marks === ALL_DIRT) {
    // The row is another node now, or has another parent, and its subtree is about to be rewritten.
    storeU8(loadI32(OWN_SPACES) + row, 0);
    storeI32(SPACE_OWNERS + (space << 2), 0);
  } else if (space !== 0 && (marks & DIRTY_TRANSFORM) !== 0) {
    storeI32(SPACE_LAST_MOVED + (space << 2), loadI32(RESOLVE_COUNT));
  }
  if ((marks & DIRTY_HERITAGE) === 0 || (loadU8(loadI32(TRAITS) + row) & IS_BRANCH) === 0) return false;
  storeU8(loadI32(CHORES) + row, loadU8(loadI32(CHORES) + row) | SPREAD);
  return true;
}

export function spread(row: i32): void {
  if ((loadU8(loadI32(CHORES) + row) & SPREAD) === 0) return;
  const marks = loadU8(loadI32(MARKS) + row);
  const moved = marks !== ALL_DIRT && (handedDown(row, marks) & DIRTY_TRANSFORM) !== 0;
  // A subtree that has become a tree of its own is relative to its own root now.
  const extra = marks === ALL_DIRT && parentOf(row) === 0 ? REBASED : 0;
  if (markSubtree(row, extra) >= SPACE_WORTHY_ROWS && moved) claimSpace(row);
}

// Keeps each row's traits in step with the node table, and notes whose order that upsets.

import { narrowCells, wideCells } from './cells';
import { CHORES, EXEMPTIONS, TRAITS } from './layout/header';
import {
  DIRTY_LINKS,
  DIRTY_POSITION,
  DIRTY_PRESENCE,
  DIRTY_ROTATION,
  DIRTY_Z,
  FIRST_CHILD,
  GLOBAL_Z,
  HIDDEN,
  OPENS_GROUP,
  PARENT,
  PRESENCE,
  USED_AS_MASK,
  Z_INDEX,
} from './layout/nodes';
import { HAS_GLOBAL_Z, HAS_NEGATIVE_Z, HAS_Z, IS_BRANCH, IS_HIDDEN, REORDER, SORT_CHILDREN } from './layout/records';
import { loadF64, loadI32, loadU8, storeU8 } from './memory';
import { invalidateOrder, renewOrderVersion } from './order';

export const DIRTY_STRUCTURE: i32 = DIRTY_Z | DIRTY_PRESENCE | DIRTY_LINKS;

export function noteStructure(row: i32, marks: i32): void {
  const narrow = narrowCells(row);
  const chores = loadI32(CHORES);
  const parent = loadI32(narrow + PARENT);
  let trait = loadU8(loadI32(TRAITS) + row);

  if ((marks & DIRTY_Z) !== 0) {
    const z = loadF64(wideCells(row) + Z_INDEX);
    trait = (trait & ~(HAS_Z | HAS_NEGATIVE_Z)) | (z < 0.0 ? HAS_Z | HAS_NEGATIVE_Z : z > 0.0 ? HAS_Z : 0);
    storeU8(chores + parent, loadU8(chores + parent) | SORT_CHILDREN);
  }
  if ((marks & DIRTY_PRESENCE) !== 0) {
    trait &= ~(IS_HIDDEN | HAS_GLOBAL_Z);
    if ((loadI32(narrow + PRESENCE) & (HIDDEN | USED_AS_MASK)) !== 0) trait |= IS_HIDDEN;
    if (loadF64(wideCells(row) + GLOBAL_Z) !== 0.0) trait |= HAS_GLOBAL_Z;
  }
  const isBranch =
    (marks & (DIRTY_LINKS | DIRTY_PRESENCE)) === 0
      ? (trait & IS_BRANCH) !== 0
      : (loadI32(narrow + FIRST_CHILD) | (loadI32(narrow + PRESENCE) & OPENS_GROUP)) !== 0;
  if ((marks & DIRTY_LINKS) !== 0 || isBranch !== ((trait & IS_BRANCH) !== 0)) {
    trait = isBranch ? trait | IS_BRANCH : trait & ~IS_BRANCH;
    // A leaf that only moves or turns needs nothing but the sweep in place.ts.
    storeU8(loadI32(EXEMPTIONS) + row, isBranch ? 0 : DIRTY_POSITION | DIRTY_ROTATION);
    // Nothing clears a leaf's chores, so one left from its days as a branch would stop later climbs short.
    storeU8(chores + row, (loadU8(chores + row) & ~REORDER) | SORT_CHILDREN);
  }
  storeU8(loadI32(TRAITS) + row, trait);

  if (parent === 0) renewOrderVersion(row);
  else if ((loadU8(chores + parent) & REORDER) === 0) invalidateOrder(parent);
}

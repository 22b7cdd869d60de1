import { CHORES, EXEMPTIONS, MARKS, RESOLVE_COUNT, ROWS, TRAITS } from './layout/header';
import { DIRTY_LOOK, DIRTY_SHAPE } from './layout/nodes';
import { IS_BRANCH, SETTLE } from './layout/records';
import { selectRows } from './marks';
import { loadI32, loadU8, storeI32 } from './memory';
import { countReordering } from './order';
import { settle, settleDefaults } from './settle';
import { prepareSpread, spread } from './spread';
import { DIRTY_STRUCTURE, noteStructure } from './structure';

/** Returns whether any of the listed rows has dirt to spread. */
function survey(list: i32, count: i32): bool {
  const marks = loadI32(MARKS);
  let union = 0;
  let spreads = false;
  for (let index = 0; index < count; index++) {
    const row = loadI32(list + (index << 2));
    const bits = loadU8(marks + row);
    union |= bits;
    if ((bits & DIRTY_STRUCTURE) !== 0) noteStructure(row, bits);
    if (prepareSpread(row, bits)) spreads = true;
  }
  if ((union & DIRTY_STRUCTURE) !== 0) countReordering();
  return spreads;
}

function spreadAll(list: i32, count: i32): void {
  for (let index = 0; index < count; index++) spread(loadI32(list + (index << 2)));
}

function settleAll(list: i32, count: i32): void {
  const marks = loadI32(MARKS);
  const traits = loadI32(TRAITS);
  const chores = loadI32(CHORES);
  for (let index = 0; index < count; index++) {
    const row = loadI32(list + (index << 2));
    const waits = (loadU8(chores + row) & SETTLE) !== 0;
    const isLeaf = (loadU8(traits + row) & IS_BRANCH) === 0;
    if (waits || (isLeaf && (loadU8(marks + row) & (DIRTY_LOOK | DIRTY_SHAPE)) !== 0)) settle(row);
  }
}

/**
 * Works out what the rows marked in `MARKS` inherit, in all trees at once. Afterwards the marks say which records
 * change, and `placeMarkedRows` can finish them. `rows` is a multiple of 16.
 */
export function resolve(rows: i32): void {
  const list = loadI32(ROWS);
  storeI32(RESOLVE_COUNT, loadI32(RESOLVE_COUNT) + 1);
  settleDefaults();
  let count = selectRows(loadI32(MARKS), loadI32(EXEMPTIONS), rows, list);
  if (survey(list, count)) {
    spreadAll(list, count);
    count = selectRows(loadI32(MARKS), loadI32(EXEMPTIONS), rows, list);
  }
  settleAll(list, count);
}

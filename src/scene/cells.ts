// How a node's properties reach its row. A write stores a number and marks it; it never calls a kernel.

import { narrowCells } from '../../assembly/cells.ts';
import { NODES_TOUCHED } from '../../assembly/layout/header.ts';
import { nodeTable } from '../core/tables.ts';
import { f64, i32, u8 } from '../core/views.ts';
import type { SceneNode } from './node.ts';

/** What a destroyed node held when it died, since code often reads an object's position just after removing it. */
function readRemains(node: SceneNode, column: number): number {
  const remains = node._extras?.remains as number[];
  for (let index = 0; index < remains.length; index += 2) if (remains[index] === column) return remains[index + 1];
  return nodeTable.layout.columns.find(({ offset }) => offset === column)?.initial as number;
}

export function mark(node: SceneNode, dirt: number): void {
  u8[node._dirt] |= dirt;
  u8[NODES_TOUCHED] = 1;
}

export function readNumber(node: SceneNode, column: number): number {
  return node._wide !== 0 ? f64[node._wide + (column >> 3)] : readRemains(node, column);
}

export function writeNumber(node: SceneNode, column: number, value: number, dirt: number): void {
  if (node._wide === 0) return;
  const cell = node._wide + (column >> 3);
  // Read before the branch, so that V8 checks the view once for a run of setters, and not once in each.
  const marks = u8[node._dirt];
  if (f64[cell] !== value) {
    u8[node._dirt] = marks | dirt;
    u8[NODES_TOUCHED] = 1;
  }
  f64[cell] = value;
}

export function readInt(node: SceneNode, column: number): number {
  return node._row !== 0 ? i32[(narrowCells(node._row) + column) >> 2] : readRemains(node, column);
}

export function writeInt(node: SceneNode, column: number, value: number, dirt: number): void {
  if (node._row === 0) return;
  const cell = (narrowCells(node._row) + column) >> 2;
  if (i32[cell] !== value) mark(node, dirt);
  i32[cell] = value;
}

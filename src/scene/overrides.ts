// Properties that a node inherits unless it sets them.

import { DEFAULT_OVERRIDES, DIRTY_STYLE, OVERRIDES } from '../../assembly/layout/nodes.ts';
import { readInt, writeInt } from './cells.ts';
import type { SceneNode } from './node.ts';

/** The value in force: the node's own, or else its nearest ancestor's. */
export function readOverride(node: SceneNode, field: number, shift: number): number {
  let bits = 0;
  for (let at: SceneNode | null = node; at && bits === 0; at = at._parent) bits = readInt(at, OVERRIDES) & field;
  return ((bits || DEFAULT_OVERRIDES & field) >> shift) - 1;
}

/** Null goes back to inheriting. */
export function writeOverride(node: SceneNode, field: number, shift: number, value: number | null): void {
  const bits = value === null ? 0 : (value + 1) << shift;
  writeInt(node, OVERRIDES, (readInt(node, OVERRIDES) & ~field) | bits, DIRTY_STYLE);
}

import { DIRTY_POSITION, DIRTY_SHAPE, SCALE_X, X } from '../../assembly/layout/nodes.ts';
import { WIDE } from '../../assembly/layout/pages.ts';
import { readNumber, writeNumber } from './cells.ts';
import type { Container } from './container.ts';
import { type Point, type PointLike, toPoint } from './point.ts';

/** A live view of two of a node's numbers, such as `x` and `y`. */
export interface Pair {
  x: number;
  y: number;
  /** `y` defaults to `x`. */
  set(x: number, y?: number): void;
}

/** Two f64 columns that lie side by side. A node's views are made on first use, and form a chain. */
export class ColumnPair implements Pair {
  readonly node: Container;
  readonly column: number;
  readonly next: ColumnPair | null;

  constructor(node: Container, xColumn: number) {
    this.node = node;
    this.column = xColumn;
    this.next = node._pairs;
  }

  get x(): number {
    return readNumber(this.node, this.column);
  }

  set x(value: number) {
    writeNumber(this.node, this.column, value, this.column === X ? DIRTY_POSITION : DIRTY_SHAPE);
  }

  get y(): number {
    return readNumber(this.node, this.column + WIDE);
  }

  set y(value: number) {
    writeNumber(this.node, this.column + WIDE, value, this.column === X ? DIRTY_POSITION : DIRTY_SHAPE);
  }

  set(x: number, y: number = x): void {
    this.x = x;
    this.y = y;
  }

  /** Keeps the node, with its whole tree, out of `JSON.stringify(node.position)`. */
  toJSON(): Point {
    return { x: this.x, y: this.y };
  }
}

/** Goes through the node, because a sprite's scale may follow from its size. */
class ScalePair extends ColumnPair {
  override get x(): number {
    return this.node.scaleX;
  }

  override set x(value: number) {
    this.node.scaleX = value;
  }

  override get y(): number {
    return this.node.scaleY;
  }

  override set y(value: number) {
    this.node.scaleY = value;
  }
}

export function pairOf(node: Container, xColumn: number): Pair {
  for (let pair = node._pairs; pair !== null; pair = pair.next) if (pair.column === xColumn) return pair;
  node._pairs = xColumn === SCALE_X ? new ScalePair(node, xColumn) : new ColumnPair(node, xColumn);
  return node._pairs;
}

export function assignPair(name: string, pair: Pair, value: PointLike | number): void {
  const { x, y } = typeof value === 'number' ? { x: value, y: value } : toPoint(name, value);
  pair.set(x, y);
}

import { WIDE } from '../../assembly/layout/pages.ts';
import { readNumber, writeNumber } from './cells.ts';
import type { Container } from './container.ts';
import { type PointLike, toPoint } from './point.ts';

/** A live view of two of a node's numbers, such as `x` and `y`. */
export interface Pair {
  x: number;
  y: number;
  /** `y` defaults to `x`. */
  set(x: number, y?: number): void;
}

/** A node's views, each made on first use. */
export class Pairs {
  position: Pair | null = null;
  scale: Pair | null = null;
  skew: Pair | null = null;
  pivot: Pair | null = null;
  anchor: Pair | null = null;
}

/** Two f64 columns that lie side by side. */
export class ColumnPair implements Pair {
  readonly #node: Container;
  readonly #column: number;
  readonly #dirt: number;

  constructor(node: Container, xColumn: number, dirt: number) {
    this.#node = node;
    this.#column = xColumn;
    this.#dirt = dirt;
  }

  get x(): number {
    return readNumber(this.#node, this.#column);
  }

  set x(value: number) {
    writeNumber(this.#node, this.#column, value, this.#dirt);
  }

  get y(): number {
    return readNumber(this.#node, this.#column + WIDE);
  }

  set y(value: number) {
    writeNumber(this.#node, this.#column + WIDE, value, this.#dirt);
  }

  set(x: number, y: number = x): void {
    this.x = x;
    this.y = y;
  }
}

/** Goes through the node, because a sprite's scale may follow from its size. */
export class ScalePair implements Pair {
  readonly #node: Container;

  constructor(node: Container) {
    this.#node = node;
  }

  get x(): number {
    return this.#node.scaleX;
  }

  set x(value: number) {
    this.#node.scaleX = value;
  }

  get y(): number {
    return this.#node.scaleY;
  }

  set y(value: number) {
    this.#node.scaleY = value;
  }

  set(x: number, y: number = x): void {
    this.x = x;
    this.y = y;
  }
}

export function assignPair(name: string, pair: Pair, value: PointLike | number): void {
  const { x, y } = typeof value === 'number' ? { x: value, y: value } : toPoint(name, value);
  pair.set(x, y);
}

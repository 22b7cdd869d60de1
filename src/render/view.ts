import { ENTRY_COUNT, PAINT_VERSION, ROWS } from '../../assembly/layout/header.ts';
import { DIRTY_TRANSFORM } from '../../assembly/layout/nodes.ts';
import { Block } from '../core/heap.ts';
import type { Marks } from '../core/marks.ts';
import type { GroupRecord } from '../core/resources.ts';
import { nodeTable } from '../core/tables.ts';
import { loadI32 } from '../core/views.ts';
import { DataTexture } from './data-texture.ts';
import type { Derived } from './derived.ts';
import { Draws } from './draws.ts';
import type { Gpu } from './gpu.ts';
import { maxSlots } from './quad-programs.ts';
import { Queues, type Run } from './queues.ts';
import { ViewSpaces } from './spaces.ts';
import type { PassStep } from './steps.ts';

/** Scenes up to this many quads are culled exactly. Larger ones draw a few unseen quads to save rebuilding the list. */
const MAX_EXACTLY_CULLED = 4096;
/** In CSS pixels. */
const CULL_MARGIN = 128;
/** The share of a large draw list that may have left the window before the list is rebuilt. */
const MAX_DEPARTED_SHARE = 1 / 8;

/** A scene with less than this share of the table's rows is culled by its order, and not by a sweep of the table. */
const MIN_SWEPT_SHARE = 1 / 16;

/** What one device retains between frames of one scene and camera: its order, what is in view, the draw list and its batches. */
export class View {
  readonly spaces = new ViewSpaces();
  readonly drawList: DataTexture;
  readonly draws = new Draws();
  readonly queues: Queues;
  entries = 0;
  lastPass = 0;

  readonly #gpu: Gpu;
  readonly #derived: Derived;
  readonly #moved: Marks;
  readonly #inside = new Block();
  #paintVersion = 0;
  /** Whether `#inside` holds for every row, and not only for those in the order. */
  #swept = false;
  #isOpaque = false;
  #departed = 0;
  #isListStale = true;

  constructor(gpu: Gpu, derived: Derived, groups: ReadonlyMap<number, GroupRecord>) {
    this.queues = new Queues(gpu.kernels, groups);
    this.#gpu = gpu;
    this.#derived = derived;
    this.#moved = derived.addReader();
    this.drawList = new DataTexture(gpu, 4);
  }

  sort({ root, cameraFlags }: PassStep): void {
    if (this.queues.update(root, cameraFlags)) this.#isListStale = true;
  }

  cull(pass: PassStep): void {
    const { kernels } = this.#gpu;
    const { rows, capacity } = nodeTable;
    const exact = this.queues.length <= MAX_EXACTLY_CULLED;
    const sweeps = this.queues.length > rows * MIN_SWEPT_SHARE;
    this.#inside.reserve(capacity);
    const inside = this.#inside.address;
    const windows = this.spaces.windows.address;
    const everyRow = this.spaces.update(kernels, pass, exact ? 0 : CULL_MARGIN) || sweeps !== this.#swept;
    if (everyRow || this.#isListStale || (this.#moved.union & DIRTY_TRANSFORM) !== 0) {
      const left = sweeps
        ? kernels.cullRows(everyRow ? 0 : this.#moved.address, inside, rows, windows)
        : kernels.cullListed(this.queues.order.address, this.queues.length, inside, windows);
      this.#departed += left;
      if (left < 0 || this.#departed > (exact ? 0 : this.entries * MAX_DEPARTED_SHARE)) this.#isListStale = true;
    }
    this.#swept = sweeps;
    this.#moved.clear();
  }

  /** Returns whether there is a new draw list, which `uploadList` must send before `ROWS` is used again. */
  batch({ clear }: PassStep): boolean {
    const isOpaque = clear !== null && clear[3] === 1;
    if (!this.#isListStale && isOpaque === this.#isOpaque && this.#paintVersion === loadI32(PAINT_VERSION))
      return false;
    this.#isOpaque = isOpaque;
    this.draws.reset();
    const entriesAtBegin: number[] = [];
    for (const step of this.queues.steps) {
      if (step.type === 'run') this.#batchRun(step);
      else if (step.type === 'begin') entriesAtBegin.push(loadI32(ENTRY_COUNT));
      else step.begin.isEmpty = entriesAtBegin.pop() === loadI32(ENTRY_COUNT);
    }
    for (const { ownImage, rest } of this.queues.masks.values()) {
      this.#batchRun(ownImage);
      this.#batchRun(rest);
    }
    this.entries = loadI32(ENTRY_COUNT);
    this.#paintVersion = loadI32(PAINT_VERSION);
    this.#departed = 0;
    this.#isListStale = false;
    return true;
  }

  uploadList(): void {
    this.drawList.uploadAll(loadI32(ROWS), this.entries);
  }

  /** Frees linear memory. */
  dispose(): void {
    this.#derived.removeReader(this.#moved);
    for (const block of [this.queues.order, this.#inside, this.spaces.windows]) block.free();
  }

  /** A mask is not culled: its place may depend on the node that it masks. */
  #batchRun(run: Run): void {
    const { kernels, limits } = this.#gpu;
    const rows = this.queues.order.address + run.start * 4;
    kernels.buildBatches(
      rows,
      run.end - run.start,
      run.isMask ? 0 : this.#inside.address,
      maxSlots(limits),
      this.#isOpaque,
    );
    this.draws.read(run);
  }
}

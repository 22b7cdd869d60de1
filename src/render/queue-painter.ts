// Issues a view's runs, each inside the clips and masks of the groups around it.
//
// An upright clip narrows the scissor. Any other shape raises the stencil by one where it lies inside all those before,
// and lowers it again afterwards. So contents draw where the stencil equals their depth, and a pass leaves it at zero.
// The commonest mask, one that neither lies in another nor holds one, stamps a number of its own and is never undone.

import type { Box, GroupRecord } from '../core/resources.ts';
import {
  MAX_STENCIL_LEVEL,
  STENCIL_LOWER,
  STENCIL_OFF,
  STENCIL_RAISE,
  STENCIL_STAMP,
  STENCIL_TEST,
} from '../rhi/commands.ts';
import type { Gpu } from './gpu.ts';
import { readViewMatrix } from './projection.ts';
import type { GroupBegin } from './queues.ts';
import { type Drawing, StencilShapes } from './stencil-shapes.ts';

/** An edge that leans by less than this many CSS pixels counts as upright. */
const MAX_LEAN = 1e-4;
const TOO_DEEP = `Masks and turned clips are nested more than ${MAX_STENCIL_LEVEL} deep, and the innermost are not drawn. Nest fewer.`;

const clipMatrix = [1, 0, 0, 1, 0, 0];

export class QueuePainter {
  readonly #gpu: Gpu;
  readonly #groups: ReadonlyMap<number, GroupRecord>;
  readonly #shapes: StencilShapes;
  /** Left, top, right and bottom, in the target's pixels: the viewport's, then those of each open group. */
  readonly #scissors: number[] = [];
  #depth = 0;
  #level = 0;
  /** The highest number stamped since the stencil was last clear. */
  #stamps = 0;
  #isScissorStale = false;
  #hasToldOfDepth = false;

  constructor(gpu: Gpu, groups: ReadonlyMap<number, GroupRecord>) {
    this.#gpu = gpu;
    this.#groups = groups;
    this.#shapes = new StencilShapes(gpu);
  }

  paint(drawing: Drawing): void {
    const { pass, view, indices } = drawing;
    const { steps } = view.queues;
    const { x, y, width, height } = pass.pixels;
    this.#depth = 0;
    this.#level = 0;
    this.#isScissorStale = false;
    this.#scissors[0] = x;
    this.#scissors[1] = y;
    this.#scissors[2] = x + width;
    this.#scissors[3] = y + height;
    for (let index = 0; index < steps.length; index++) {
      const step = steps[index];
      if (step.type === 'end') this.#end(drawing, step.begin);
      else if (step.type === 'begin') {
        if (step.isEmpty || !this.#begin(drawing, step)) index = step.last;
      } else if (step.endDraw > step.firstDraw) {
        this.#updateScissor();
        view.draws.issue(this.#gpu.rhi, indices, step);
      }
    }
    this.#wipeStamps();
  }

  /** Returns false, having changed nothing, if none of the group can be seen. */
  #begin(drawing: Drawing, { row, mask, holdsGroups }: GroupBegin): boolean {
    const { clip, inverted, threshold } = this.#groups.get(row) as GroupRecord;
    const isTurned = clip !== null && this.#placeClip(drawing, row, clip);
    if (this.#level + (isTurned ? 1 : 0) + (mask ? 1 : 0) > MAX_STENCIL_LEVEL) {
      if (!this.#hasToldOfDepth)
        this.#gpu.report({ type: 'failure', failure: { code: 'too-deep', message: TOO_DEEP } });
      this.#hasToldOfDepth = true;
      return false;
    }
    if (!this.#pushScissor(drawing, clip !== null, isTurned)) return false;
    if (!isTurned && !mask) return true;

    const { rhi } = this.#gpu;
    const stamps = mask && this.#level === 0 && !isTurned && !inverted && !holdsGroups;
    if (!stamps || this.#stamps === MAX_STENCIL_LEVEL) this.#wipeStamps();
    this.#updateScissor();
    if (isTurned) {
      rhi.setStencil(STENCIL_RAISE, this.#level++);
      this.#shapes.drawRectangle(drawing, clipMatrix);
    }
    if (mask) {
      if (stamps) rhi.setStencil(STENCIL_STAMP, ++this.#stamps);
      else rhi.setStencil(STENCIL_RAISE, this.#level++);
      if (inverted) {
        this.#cover(drawing);
        rhi.setStencil(STENCIL_LOWER, this.#level);
      }
      this.#shapes.drawMask(drawing, mask, row, threshold);
    }
    rhi.setStencil(STENCIL_TEST, stamps ? this.#stamps : this.#level);
    return true;
  }

  #end(drawing: Drawing, { row, mask }: GroupBegin): void {
    const { rhi } = this.#gpu;
    const { clip, inverted, threshold } = this.#groups.get(row) as GroupRecord;
    const level = this.#level;
    // At level 0 the group was stamped or only scissored, and there is nothing to undo.
    if (level > 0 && mask) {
      this.#updateScissor();
      rhi.setStencil(STENCIL_LOWER, this.#level--);
      if (inverted) this.#cover(drawing);
      else this.#shapes.drawMask(drawing, mask, row, threshold);
    }
    if (level > 0 && clip !== null && this.#placeClip(drawing, row, clip)) {
      this.#updateScissor();
      rhi.setStencil(STENCIL_LOWER, this.#level--);
      this.#shapes.drawRectangle(drawing, clipMatrix);
    }
    if (mask || this.#level !== level) rhi.setStencil(this.#level === 0 ? STENCIL_OFF : STENCIL_TEST, this.#level);
    this.#depth--;
    if (clip !== null) this.#isScissorStale = true;
  }

  #wipeStamps(): void {
    if (this.#stamps === 0) return;
    this.#sendScissor(0);
    this.#gpu.rhi.clearStencil();
    this.#stamps = 0;
    this.#isScissorStale = true;
  }

  #cover(drawing: Drawing): void {
    this.#shapes.drawRectangle(drawing, [drawing.pass.width, 0, 0, drawing.pass.height, 0, 0]);
  }

  /** Makes `clipMatrix` take the unit square to the clip in the view. Returns whether that is turned or skewed. */
  #placeClip({ pass }: Drawing, row: number, { x, y, width, height }: Box): boolean {
    const matrix = clipMatrix;
    readViewMatrix(matrix, this.#gpu.kernels, row, pass);
    for (let axis = 0; axis < 2; axis++) {
      matrix[4 + axis] += matrix[axis] * x + matrix[2 + axis] * y;
      matrix[axis] *= width;
      matrix[2 + axis] *= height;
    }
    return Math.min(Math.abs(matrix[1]) + Math.abs(matrix[2]), Math.abs(matrix[0]) + Math.abs(matrix[3])) > MAX_LEAN;
  }

  /** Narrows the scissor to the box of `clipMatrix`, if there is a clip. Returns false if that would leave nothing. */
  #pushScissor({ pass }: Drawing, hasClip: boolean, isTurned: boolean): boolean {
    const scissors = this.#scissors;
    const outer = this.#depth * 4;
    for (let axis = 0; axis < 2; axis++) {
      let low = scissors[outer + axis];
      let high = scissors[outer + 2 + axis];
      if (hasClip) {
        const scale = axis === 0 ? pass.pixels.width / pass.width : pass.pixels.height / pass.height;
        const centre = scissors[axis] + (clipMatrix[4 + axis] + (clipMatrix[axis] + clipMatrix[2 + axis]) / 2) * scale;
        // A turned clip's own edge is the stencil's business, so its box only has to be large enough.
        const reach = ((Math.abs(clipMatrix[axis]) + Math.abs(clipMatrix[2 + axis])) / 2) * scale + (isTurned ? 1 : 0);
        low = Math.max(low, Math.round(centre - reach));
        high = Math.min(high, Math.round(centre + reach));
      }
      if (!(low < high)) return false;
      scissors[outer + 4 + axis] = low;
      scissors[outer + 6 + axis] = high;
    }
    this.#depth++;
    if (hasClip) this.#isScissorStale = true;
    return true;
  }

  /** Only when something is about to be drawn, so that going from one clip to the next is one call. */
  #updateScissor(): void {
    if (this.#isScissorStale) this.#sendScissor(this.#depth);
    this.#isScissorStale = false;
  }

  #sendScissor(depth: number): void {
    const scissors = this.#scissors;
    const at = depth * 4;
    this.#gpu.rhi.setScissor(
      scissors[at],
      scissors[at + 1],
      scissors[at + 2] - scissors[at],
      scissors[at + 3] - scissors[at + 1],
    );
  }
}

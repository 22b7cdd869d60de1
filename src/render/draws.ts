import { textureCells } from '../../assembly/cells.ts';
import { BATCH_COUNT, ENTRY_COUNT, IMAGE_COUNT, MATERIALS, PAIRS, SPARE_PAIRS } from '../../assembly/layout/header.ts';
import {
  BATCH_BYTES,
  BATCH_END_MASK,
  BATCH_TEXTURES_SHIFT,
  MATERIAL_BLEND,
  MATERIAL_BYTES,
  MATERIAL_PROGRAM,
} from '../../assembly/layout/records.ts';
import { FRAME_HEIGHT, FRAME_WIDTH } from '../../assembly/layout/textures.ts';
import { loadI32, storeI32 } from '../core/views.ts';
import type { Rhi } from '../rhi/commands.ts';
import type { Handle } from '../rhi/handles.ts';
import type { ImageTextures } from './image-textures.ts';
import { FIRST_IMAGE_UNIT, MASK_PROGRAM, type QuadPrograms } from './quad-programs.ts';
import type { Run } from './queues.ts';

const float = /* @__PURE__ */ new Float32Array(1);
const floatBits = /* @__PURE__ */ new Uint32Array(float.buffer);

function reciprocalBits(value: number): number {
  float[0] = 1 / value;
  return floatBits[0];
}

class Draw {
  /** The entry of the draw list after the last that it draws. */
  end = 0;
  material = 0;
  imageCount = 0;
  isMask = false;
  program: Handle<'program'> = 0;
  blend = 0;
  /** For each slot of the program. */
  textures = new Uint32Array(0);
  texelSizes = new Uint32Array(0);
}

/** A view's batches with everything looked up, so that a frame in which they stay the same only has to issue them. */
export class Draws {
  /** The first `#count` are in use. The rest are kept, because a busy scene rebuilds them in every frame. */
  readonly #draws: Draw[] = [];
  #count = 0;
  /** Each draw's images, one draw after another. */
  readonly #images: number[] = [];
  #imageCount = 0;
  #linkedVersion = -1;
  #linkedTarget = 0;

  /** Starts a new draw list. */
  reset(): void {
    for (const counter of [BATCH_COUNT, ENTRY_COUNT, IMAGE_COUNT]) storeI32(counter, 0);
    this.#count = 0;
    this.#imageCount = 0;
    this.#linkedVersion = -1;
  }

  /** Takes the batches that `buildBatches` has just added to the scratch arrays, and tells `run` which they are. */
  read(run: Run): void {
    run.firstDraw = this.#count;
    run.endDraw = loadI32(BATCH_COUNT);
    for (; this.#count < run.endDraw; this.#count++) {
      const batch = loadI32(PAIRS) + this.#count * BATCH_BYTES;
      this.#draws[this.#count] ??= new Draw();
      const draw = this.#draws[this.#count];
      draw.end = loadI32(batch) & BATCH_END_MASK;
      draw.imageCount = loadI32(batch) >> BATCH_TEXTURES_SHIFT;
      draw.material = loadI32(batch + 4);
      draw.isMask = run.isMask;
    }
    for (const end = loadI32(IMAGE_COUNT); this.#imageCount < end; this.#imageCount++) {
      this.#images[this.#imageCount] = loadI32(loadI32(SPARE_PAIRS) + this.#imageCount * 4);
    }
  }

  /**
   * Finds each draw's program and textures, building and uploading those that the device lacks. A texture cannot be
   * read while it is drawn to, so sprites that show `target` draw nothing.
   */
  link(programs: QuadPrograms, images: ImageTextures, target: number): void {
    if (this.#linkedVersion === images.version && this.#linkedTarget === target) return;
    let firstImage = 0;
    for (let index = 0; index < this.#count; index++) {
      const draw = this.#draws[index];
      const material = MATERIALS + draw.material * MATERIAL_BYTES;
      const slots = programs.slotsFor(draw.imageCount);
      draw.program = programs.get(draw.isMask ? MASK_PROGRAM : loadI32(material + MATERIAL_PROGRAM), slots);
      draw.blend = loadI32(material + MATERIAL_BLEND);
      if (draw.textures.length !== slots) {
        draw.textures = new Uint32Array(slots);
        draw.texelSizes = new Uint32Array(slots * 4);
      }
      for (let slot = 0; slot < slots; slot++) {
        // Spare slots repeat an image, because drivers complain of a sampler with nothing bound.
        const image = this.#images[firstImage + (slot < draw.imageCount ? slot : 0)];
        draw.textures[slot] = images.prepare(image === target ? 0 : image);
        draw.texelSizes[slot * 4] = reciprocalBits(loadI32(textureCells(image) + FRAME_WIDTH));
        draw.texelSizes[slot * 4 + 1] = reciprocalBits(loadI32(textureCells(image) + FRAME_HEIGHT));
      }
      firstImage += draw.imageCount;
    }
    this.#linkedVersion = images.version;
    this.#linkedTarget = target;
  }

  issue(rhi: Rhi, indices: Handle<'buffer'>, { firstDraw, endDraw }: Run): void {
    let first = firstDraw === 0 ? 0 : this.#draws[firstDraw - 1].end;
    for (let index = firstDraw; index < endDraw; index++) {
      const draw = this.#draws[index];
      rhi.useProgram(draw.program);
      rhi.setBlend(draw.blend);
      rhi.bindTextures(FIRST_IMAGE_UNIT, draw.textures);
      rhi.setConstants(1, draw.texelSizes);
      rhi.drawTriangles(indices, first * 6, (draw.end - first) * 6);
      first = draw.end;
    }
  }
}

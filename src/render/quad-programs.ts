import {
  ENTRY_SLOT_SHIFT,
  LOOK_ROTATED,
  LOOK_SPACE_SHIFT,
  LOOK_WHOLE_IMAGE,
  MAX_SPACES,
  SLOT_ADDS,
} from '../../assembly/layout/records.ts';
import type { QuadProgramRecord } from '../core/resources.ts';
import { LINE_TEXELS, type Limits, type ProgramSource } from '../rhi/commands.ts';
import type { Handle } from '../rhi/handles.ts';
import type { Gpu } from './gpu.ts';
import maskShade from './mask.frag?raw';
import quadFragment from './quad.frag?raw';
import quadVertex from './quad.vert?raw';

/** On the first texture units, in this order. Images take the units after them. */
const DATA_SAMPLERS = ['uDrawList', 'uAxes', 'uOrigins', 'uLooks'];
export const FIRST_IMAGE_UNIT = 4;
const MAX_SLOTS = 32;
/** No node has this program, so its id is free for the one that draws masks. */
export const MASK_PROGRAM = 0;

/** How many images one batch can draw from. */
export function maxSlots(limits: Limits): number {
  return Math.min(MAX_SLOTS, limits.fragmentTextures, limits.combinedTextures - FIRST_IMAGE_UNIT);
}

/** GLSL ES cannot index samplers by a variable, so this is a binary search. */
function chooseSampler(first: number, end: number): string {
  if (end - first === 1) return `return texture(uImage${first}, uv);`;
  const middle = (first + end) >> 1;
  return `if (slot < ${middle}u) {\n${chooseSampler(first, middle)}\n} else {\n${chooseSampler(middle, end)}\n}`;
}

function quadSource(shade: string, slots: number, isMask: boolean): ProgramSource {
  const unsigned = {
    LINE_SHIFT: Math.log2(LINE_TEXELS),
    ENTRY_SLOT_SHIFT,
    LOOK_SPACE_SHIFT,
    LOOK_ROTATED,
    LOOK_WHOLE_IMAGE,
    SLOT_ADDS,
  };
  const defines = Object.entries(unsigned).map(([name, value]) => `#define ${name} ${value}u`);
  const images = Array.from({ length: slots }, (_, slot) => `uImage${slot}`);
  return {
    vertex: [
      `#define SLOTS ${slots}`,
      `#define IS_MASK ${isMask}`,
      `#define MAX_SPACES ${MAX_SPACES}`,
      ...defines,
      quadVertex,
    ].join('\n'),
    fragment: [
      ...defines,
      `uniform mediump sampler2D ${images.join(', ')};`,
      quadFragment,
      `vec4 sampleSlot(uint slot, vec2 uv) {\n${chooseSampler(0, slots)}\n}`,
      shade,
    ].join('\n'),
    samplers: [...DATA_SAMPLERS, ...images],
  };
}

/** One device's quad programs. Each is built for 1, 2, 4 or more slots, since every slot costs each fragment. */
export class QuadPrograms {
  readonly #gpu: Gpu;
  readonly #records: ReadonlyMap<number, QuadProgramRecord>;
  readonly #variants = new Map<number, Handle<'program'>>();

  constructor(gpu: Gpu, records: ReadonlyMap<number, QuadProgramRecord>) {
    this.#gpu = gpu;
    this.#records = records;
  }

  /** The slots of the smallest variant that can draw from `images` images. */
  slotsFor(images: number): number {
    return Math.min(maxSlots(this.#gpu.limits), 1 << (32 - Math.clz32(images - 1)));
  }

  get(id: number, slots: number): Handle<'program'> {
    const key = id * (MAX_SLOTS + 1) + slots;
    let handle = this.#variants.get(key);
    if (handle === undefined) {
      handle = this.#gpu.handles.allocate();
      const shade = id === MASK_PROGRAM ? maskShade : (this.#records.get(id) as QuadProgramRecord).shade;
      this.#gpu.rhi.createProgram(handle, quadSource(shade, slots, id === MASK_PROGRAM));
      this.#variants.set(key, handle);
    }
    return handle;
  }
}

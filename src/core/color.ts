import { colord, extend } from 'colord';
import names from 'colord/plugins/names';
import { invalidArgument } from './errors.ts';

/** `0xRRGGBB`, or a CSS colour: a name, `#hex`, `rgb()` or `hsl()`. */
export type Color = number | string;

interface ParsedColor {
  readonly rgb: number;
  readonly alpha: number;
}

const EXPECTED = 'a number from 0x000000 to 0xffffff, or a CSS colour (a name, #hex, rgb() or hsl())';
const MAX_REMEMBERED = 1024;
/** Apps tend to write the same few strings to thousands of nodes. */
const remembered = /* @__PURE__ */ new Map<string, ParsedColor>();

function parseCss(name: string, text: string): ParsedColor {
  let parsed = remembered.get(text);
  if (parsed) return parsed;
  extend([names]);
  const color = colord(text.trim());
  if (!color.isValid()) throw invalidArgument(name, EXPECTED, text);
  const { r, g, b, a } = color.toRgb();
  parsed = { rgb: (r << 16) | (g << 8) | b, alpha: a };
  if (remembered.size === MAX_REMEMBERED) remembered.clear();
  remembered.set(text, parsed);
  return parsed;
}

/** A fraction is dropped, so that `Math.random() * 0xffffff` and tweened values work. */
export function toRgb(name: string, color: Color): number {
  if (typeof color === 'string') return parseCss(name, color).rgb;
  if (typeof color === 'number' && color >= 0 && color < 0x1000000) return color | 0;
  throw invalidArgument(name, EXPECTED, color);
}

export type Rgba = readonly [red: number, green: number, blue: number, alpha: number];

export function toPremultipliedRgba(name: string, color: Color): Rgba {
  const rgb = toRgb(name, color);
  const alpha = typeof color === 'string' ? parseCss(name, color).alpha : 1;
  const channel = (shift: number): number => (((rgb >> shift) & 0xff) / 255) * alpha;
  return [channel(16), channel(8), channel(0), alpha];
}

/** Tables and commands name a blend mode by its place in this list. */
export const BLEND_MODES = ['normal', 'add', 'multiply', 'screen'] as const;

export type BlendMode = (typeof BLEND_MODES)[number];

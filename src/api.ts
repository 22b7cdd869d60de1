// What `radixel` and `radixel/ts` have in common: everything but the kernels that `createRenderer` binds.

export type { BlendMode } from './core/blend.ts';
export type { Color } from './core/color.ts';
export { type ErrorCode, RadixelError } from './core/errors.ts';
export type { RenderCommand, RenderContext } from './core/render-command.ts';
export type { FrameStats, Stats } from './core/stats.ts';
export type { RendererOptions, RenderOptions } from './renderer/options.ts';
export type { Renderer } from './renderer/renderer.ts';
export type { Fence } from './renderer/replies.ts';
export { Camera2D } from './scene/camera2d.ts';
export { Container } from './scene/container.ts';
export { SceneNode } from './scene/node.ts';
export type { Pair } from './scene/pair.ts';
export type { Point, PointLike, Rect } from './scene/point.ts';
export { Scene, type Update } from './scene/scene.ts';
export { Sprite } from './sprite/sprite.ts';
export type { TextureOptions } from './texture/image-source.ts';
export { type LoadTextureOptions, loadTexture } from './texture/load-texture.ts';
export { RenderTexture, type RenderTextureOptions } from './texture/render-texture.ts';
export { type Frame, Texture } from './texture/texture.ts';

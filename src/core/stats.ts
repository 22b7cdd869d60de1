/** What the render stage and the RHI measure of one frame. Times are CPU milliseconds. */
export interface FrameStats {
  /** Which render or snapshot call this describes, counting from 1. */
  frame: number;
  /** Every GL draw, including any that scatter changed records on the GPU. */
  drawCalls: number;
  triangles: number;
  /** Records, draw lists, indices and images sent to the GPU. */
  uploadedBytes: number;
  /** Live textures, buffers, programs, framebuffers and vertex arrays. */
  gpuObjects: number;
  /** The render stage: taking in changes, then transform, sort, cull and batch; with three threads, recording too. */
  renderMs: number;
  /** The WebGL calls. */
  rhiMs: number;
  /** How long the frame waited between stages. */
  queueMs: number;
  transformMs: number;
  sortMs: number;
  cullMs: number;
  batchMs: number;
  uploadMs: number;
  drawMs: number;
  /** When the render stage and the RHI began on it, as `performance.timeOrigin + performance.now()`. */
  renderStart: number;
  rhiStart: number;
}

/** The latest frame to have been drawn, and the game thread's latest figures. */
export interface Stats extends FrameStats {
  /** Linear memory on all threads. It never shrinks, but is reused. */
  memoryBytes: number;
  /** Nodes alive on the page, in any scene or none. */
  nodes: number;
  /** The update callback and `scene.update`, when the frame loop runs them. */
  updateMs: number;
  /** The render call. With one thread, that includes the other stages. */
  gameMs: number;
}

let timeOrigin = 0;

/** From this thread's clock to the one that threads share. */
export function absoluteTime(now: number): number {
  timeOrigin ||= performance.timeOrigin;
  return timeOrigin + now;
}

export function emptyFrameStats(): FrameStats {
  return {
    frame: 0,
    drawCalls: 0,
    triangles: 0,
    uploadedBytes: 0,
    gpuObjects: 0,
    renderMs: 0,
    rhiMs: 0,
    queueMs: 0,
    transformMs: 0,
    sortMs: 0,
    cullMs: 0,
    batchMs: 0,
    uploadMs: 0,
    drawMs: 0,
    renderStart: 0,
    rhiStart: 0,
  };
}

export function emptyStats(): Stats {
  return { ...emptyFrameStats(), memoryBytes: 0, nodes: 0, updateMs: 0, gameMs: 0 };
}

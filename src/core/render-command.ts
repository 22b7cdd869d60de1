/** What a render command is told about the thread that it runs on. */
export interface RenderContext {
  readonly threads: 1 | 2 | 3;
  /** The number of the last frame that this thread has drawn, as in `stats.frame`. */
  readonly frame: number;
  /** A command enqueued from the render thread runs at once, and this returns its result. */
  enqueue<Data, Result>(name: string, command: RenderCommand<Data, Result>, data: Data): Result;
}

export type RenderCommand<Data = unknown, Result = unknown> = (data: Data, context: RenderContext) => Result;

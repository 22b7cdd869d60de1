import { CONTEXT_LOST, type Report } from '../core/reports.ts';
import type { ImageRecord } from '../core/resources.ts';
import { absoluteTime } from '../core/stats.ts';
import { replay } from '../rhi/command-list.ts';
import { COMMANDS, type Rhi } from '../rhi/commands.ts';
import { DeviceBackend } from './backends.ts';
import type { List } from './messages.ts';
import type { Upstream } from './upstream.ts';

/** The RHI in a worker of its own: it replays the render thread's lists on the device. */
export class RhiThread {
  readonly backend: DeviceBackend;
  readonly #upstream: Upstream;
  #epoch = 0;
  #frameStart = 0;

  constructor(canvas: OffscreenCanvas, antialias: boolean, frameLag: number, upstream: Upstream) {
    this.#upstream = upstream;
    this.backend = new DeviceBackend(canvas, antialias, frameLag, {
      report: (report) => this.#report(report),
      onRestored: () => this.#announce(this.#epoch + 1),
      onPong: () => upstream.send({ type: 'pong' }),
    });
    this.#announce(0);
  }

  async run({ commands, epoch }: List): Promise<void> {
    this.#frameStart = performance.now();
    replay(commands, epoch === this.#epoch ? this.backend.rhi : this.#lostDevice());
    // The images in a list are copies made for it.
    for (const object of commands.objects) ((object as Partial<ImageRecord>).image as ImageBitmap | undefined)?.close();
    await this.backend.submit();
    this.#upstream.send({ type: 'done', buffers: [commands.arena], memoryBytes: 0 }, [commands.arena]);
  }

  #announce(epoch: number): void {
    this.#epoch = epoch;
    this.#upstream.send({ type: 'opened', limits: this.backend.limits, epoch });
  }

  /** The render stage timed its own recording as the RHI's work. Here that becomes render time, and the replay the RHI's. */
  #report(report: Report): void {
    if (report.type === 'frame') {
      const { stats } = report;
      const now = performance.now();
      stats.renderMs += stats.rhiMs;
      stats.rhiMs = now - this.#frameStart;
      stats.rhiStart = absoluteTime(this.#frameStart);
      stats.queueMs += Math.max(0, stats.rhiStart - stats.renderStart - stats.renderMs);
      this.#frameStart = now;
    }
    this.#upstream.report(report);
  }

  /** For a list that was on its way while the context came back. Its handles mean nothing now, but its tickets do. */
  #lostDevice(): Rhi {
    const { rhi } = this.backend;
    return {
      ...(Object.fromEntries(Object.keys(COMMANDS).map((name) => [name, () => {}])) as unknown as Rhi),
      resize: (width, height) => rhi.resize(width, height),
      fence: (ticket, gpu) => rhi.fence(ticket, gpu),
      readPixels: (ticket) => this.#upstream.report({ type: 'reply', ticket, failure: CONTEXT_LOST }),
    };
  }
}

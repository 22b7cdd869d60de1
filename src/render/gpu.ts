import type { Kernels } from '../core/kernels.ts';
import type { Reporter } from '../core/reports.ts';
import type { Limits, Rhi } from '../rhi/commands.ts';
import { type Handle, HandleAllocator } from '../rhi/handles.ts';

/** What every part of a render stage needs in order to fill one device. */
export class Gpu {
  readonly kernels: Kernels;
  readonly rhi: Rhi;
  readonly limits: Limits;
  readonly report: Reporter;
  readonly handles = new HandleAllocator();

  constructor(kernels: Kernels, rhi: Rhi, limits: Limits, report: Reporter) {
    this.kernels = kernels;
    this.rhi = rhi;
    this.limits = limits;
    this.report = report;
  }

  release(handle: Handle): void {
    if (handle === 0) return;
    this.rhi.release(handle);
    this.handles.free(handle);
  }
}

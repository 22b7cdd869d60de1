import type { Report } from '../core/reports.ts';
import type { News, Signal } from './messages.ts';

/** A worker's end of the channel from the stage before it. */
export class Upstream {
  readonly #port: MessagePort;
  #reports: Report[] = [];

  constructor(port: MessagePort) {
    this.#port = port;
  }

  /** Works through messages one at a time, until told to close. Pings do not wait their turn. */
  serve<Work>(work: (message: Work) => Promise<void>, onPing: () => void): Promise<void> {
    return new Promise((resolve, reject) => {
      let queue = Promise.resolve();
      this.#port.onmessageerror = () => reject(new Error('a message could not be read'));
      this.#port.onmessage = ({ data }: MessageEvent<Work | Signal>) => {
        const { type } = data as Signal;
        if (type === 'ping') return onPing();
        queue = queue.then(() => (type === 'close' ? resolve() : work(data as Work)));
        queue.catch(reject);
      };
    });
  }

  /** The reports of one task travel together. */
  readonly report = (report: Report): void => {
    if (this.#reports.push(report) === 1) queueMicrotask(() => this.#sendReports());
  };

  send(news: News, transfer: Transferable[] = []): void {
    this.#sendReports();
    this.#port.postMessage(news, transfer);
  }

  close(): void {
    this.#sendReports();
    this.#port.close();
  }

  #sendReports(): void {
    const reports = this.#reports;
    if (reports.length === 0) return;
    this.#reports = [];
    const pixels = reports.flatMap((report) =>
      report.type === 'reply' && report.value instanceof ImageData ? [report.value.data.buffer] : [],
    );
    this.#port.postMessage({ type: 'reports', reports } satisfies News, pixels);
  }
}

import type { Result } from '../bench/measure.ts';
import { milliseconds, picturesAgree } from '../bench/verdict.ts';
import { element } from '../dom.ts';

export type Entry = readonly [engine: string, result: Result];

export function colorOf(index: number): string {
  return `hsl(${200 + index * 137.5} 75% 65%)`;
}

/** A bar for each engine, split by stage. Each fills the width, so that small stages can be seen. */
export function stageBars(entries: readonly Entry[]): HTMLElement[] {
  return entries.flatMap(([engine, { stages }]) => {
    const parts = Object.entries(stages).map(([name, time], index) => ({ name, time, color: colorOf(index) }));
    const labels = parts.map(({ name, time, color }) =>
      element('span', { style: `color: ${color}` }, `${name} ${milliseconds(time)}`),
    );
    const segments = parts.map(({ time, color }) =>
      element('span', { style: `flex: ${time * 1000}; background: ${color}` }),
    );
    return [
      element('div', { className: 'legend' }, element('b', {}, engine), ...labels),
      element('div', { style: 'display: flex; height: 12px; margin-bottom: 10px' }, ...segments),
    ];
  });
}

/** Ratios are to the first engine. */
export function ratioRows(entries: readonly Entry[]): HTMLElement[] {
  const [[baseName, base]] = entries;
  const line = (tag: 'th' | 'td', cells: string[]): HTMLElement =>
    element('tr', {}, ...cells.map((cell) => element(tag, {}, cell)));
  return [
    line('th', ['Engine', 'CPU ms', '99th percentile', `CPU time over ${baseName}`, 'Full ms', 'Picture']),
    ...entries.map(([engine, result]) =>
      line('td', [
        engine,
        milliseconds(result.cpu),
        milliseconds(result.cpu99),
        `${(result.cpu / base.cpu).toFixed(1)} x`,
        milliseconds(result.full),
        picturesAgree(base, result) ? 'agrees' : 'differs',
      ]),
    ),
  ];
}

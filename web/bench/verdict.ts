import type { Result } from './measure.ts';
import { ENGINES, type EngineName, type Row } from './plan.ts';

/** Engines sample and snap edges a little differently. */
const LIT_TOLERANCE = 0.05;

export function picturesAgree(a: Result, b: Result): boolean {
  return a.lit > 0 && Math.abs(a.lit - b.lit) <= LIT_TOLERANCE * a.lit;
}

export function milliseconds(value: number): string {
  return value.toFixed(value < 1 ? 3 : value < 10 ? 2 : 1);
}

export const COLUMNS = [
  'Row',
  'Count',
  'CPU ms',
  'p99',
  'Best rival',
  'Its CPU ms',
  'Ratio',
  'Target',
  'Full ms',
  "Rival's best",
  'Verdict',
];

/** The cells of one line of the table, under `COLUMNS`. */
export function judge(row: Row, count: number, results: Record<EngineName, Result>, realGpu: boolean): string[] {
  const ours = results[row.subject];
  const best = row.rivals.reduce((a, b) => (results[a].cpu <= results[b].cpu ? a : b));
  const bestFull = Math.min(...row.rivals.map((rival) => results[rival].full));
  const ratio = results[best].cpu / ours.cpu;
  const target = row.target[realGpu ? 1 : 0];
  const faults = [
    ratio < target && 'CPU time missed',
    // Our own other build has the same GPU work, so its full time is no target.
    best !== 'ts' && ours.full > bestFull && 'full time missed',
    !row.rivals.every((rival) => picturesAgree(ours, results[rival])) && 'pictures differ',
  ].filter(Boolean);
  return [
    row.name,
    count.toLocaleString('en'),
    milliseconds(ours.cpu),
    milliseconds(ours.cpu99),
    ENGINES[best],
    milliseconds(results[best].cpu),
    ratio.toFixed(1),
    String(target),
    milliseconds(ours.full),
    milliseconds(bestFull),
    faults.join(', ') || 'met',
  ];
}

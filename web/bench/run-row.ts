import type { Result } from './measure.ts';
import type { EngineName } from './plan.ts';

export type Results = Partial<Record<EngineName, Result>>;

/** Runs the engines by turns, so that a slow spell of the machine falls on all alike, and keeps each one's median. */
export async function runByTurns(
  engines: readonly EngineName[],
  pages: number,
  runTrial: (engine: EngineName) => Promise<Result>,
): Promise<Results> {
  const results = engines.map((): Result[] => []);
  for (let page = 0; page < pages; page++) {
    for (const [index, engine] of engines.entries()) results[index].push(await runTrial(engine));
  }
  return Object.fromEntries(
    engines.map((engine, index) => [engine, results[index].sort((a, b) => a.cpu - b.cpu)[pages >> 1]]),
  );
}

import type { Result } from './measure.ts';
import type { Runner } from './plan.ts';

/** Runs the engines by turns, so that a slow spell of the machine falls on all alike, and keeps each one's median. */
export async function runByTurns(
  runners: readonly Runner[],
  pages: number,
  runTrial: (runner: Runner) => Promise<Result>,
): Promise<Result[]> {
  const results = runners.map((): Result[] => []);
  for (let page = 0; page < pages; page++) {
    for (const [index, runner] of runners.entries()) results[index].push(await runTrial(runner));
  }
  return results.map((all) => all.sort((a, b) => a.cpu - b.cpu)[pages >> 1]);
}

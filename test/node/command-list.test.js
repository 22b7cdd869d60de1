import fc from 'fast-check';
import { expect, test } from 'vitest';
import { CommandList, replay } from '../../src/rhi/command-list.ts';
import { COMMANDS } from '../../src/rhi/commands.ts';
import { HandleAllocator, HandleTable } from '../../src/rhi/handles.ts';
import { PROPERTY } from '../support/cores.js';

const VALUES = {
  uint: fc.nat(0xffffffff),
  float: fc.float(),
  words: fc.oneof(fc.uint32Array(), fc.constant(new Uint32Array(20_000).fill(7))),
  object: fc.record({ label: fc.string() }),
};
const commands = Object.entries(COMMANDS).map(([name, fields]) =>
  fc.tuple(fc.constant(name), ...fields.map(({ kind }) => VALUES[kind])),
);

function replayed(recorded) {
  const calls = [];
  const record =
    (name) =>
    (...values) =>
      calls.push([name, ...values]);
  replay(recorded, Object.fromEntries(Object.keys(COMMANDS).map((name) => [name, record(name)])));
  return calls;
}

test('any commands replay once, in order, with their arguments', () => {
  const list = new CommandList();
  const property = fc.property(fc.array(fc.oneof(...commands)), (calls) => {
    for (const [name, ...values] of calls) list.rhi[name](...values);
    const recorded = list.close();
    expect(replayed(recorded)).toEqual(calls);
    list.recycle(recorded.arena);
  });
  fc.assert(property, PROPERTY);
});

test('a call copies its words, and a closed list takes no more', () => {
  const list = new CommandList();
  const words = Uint32Array.of(1, 2, 3, 4);
  list.rhi.uploadTexels(1, 0, words);
  words.fill(0);
  const recorded = list.close();
  list.rhi.beginPass();
  expect(replayed(recorded)).toEqual([['uploadTexels', 1, 0, Uint32Array.of(1, 2, 3, 4)]]);
});

test('a released handle is refused, even when its slot is in use again', () => {
  const handles = new HandleAllocator();
  const table = new HandleTable();
  const old = handles.allocate();
  table.set(old, 'old');
  table.take(old);
  handles.free(old);
  const fresh = handles.allocate();
  table.set(fresh, 'fresh');
  expect(fresh & 0xfffff).toBe(old & 0xfffff);
  expect(table.get(fresh)).toBe('fresh');
  for (const stale of [old, 0])
    expect(() => table.get(stale)).toThrow(expect.objectContaining({ code: 'stale-handle' }));
});

test('generations never wrap: no 32-bit handle is issued twice', () => {
  const handles = new HandleAllocator();
  const issued = new Set();
  for (let turn = 0; turn < 10_000; turn++) {
    const handle = handles.allocate();
    issued.add(handle >>> 0);
    handles.free(handle);
  }
  expect(issued.size).toBe(10_000);
});

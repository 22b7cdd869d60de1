import { COMMANDS, type CommandName, type Field, type Rhi } from './commands.ts';

/** A closed list. Each command is its opcode, then a word for each field; `words` are a length and the words. */
export interface RecordedCommands {
  readonly arena: ArrayBuffer;
  readonly length: number;
  readonly objects: readonly unknown[];
}

type AnyRhi = Record<CommandName, (...values: unknown[]) => void>;

const NAMES = /* @__PURE__ */ Object.keys(COMMANDS) as CommandName[];
const MIN_ARENA_BYTES = 1 << 16;

/** Records commands. Each call copies its arguments, so the caller may overwrite them at once. */
export class CommandList {
  readonly rhi: Rhi;
  #words = new Uint32Array(0);
  #floats = new Float32Array(0);
  #length = 0;
  #objects: unknown[] = [];
  readonly #spareArenas: ArrayBuffer[] = [];

  constructor() {
    const encoders = NAMES.map((name, opcode) => [
      name,
      (...values: unknown[]): void => this.#append(opcode, COMMANDS[name], values),
    ]);
    this.rhi = Object.fromEntries(encoders) as Rhi;
  }

  /** Hands over what was recorded, arena and all, so nothing can be appended to a list while it is replayed. */
  close(): RecordedCommands {
    const recorded = { arena: this.#words.buffer, length: this.#length, objects: this.#objects };
    this.#words = new Uint32Array(0);
    this.#length = 0;
    this.#objects = [];
    return recorded;
  }

  /** Takes back the arena of a list that has been replayed. */
  recycle(arena: ArrayBuffer): void {
    if (arena.byteLength > 0) this.#spareArenas.push(arena);
  }

  #reserve(extra: number): void {
    const bytes = (this.#length + extra) * 4;
    if (bytes <= this.#words.byteLength) return;
    const spare = this.#spareArenas.pop();
    const arena = spare && spare.byteLength >= bytes ? spare : new ArrayBuffer(Math.max(MIN_ARENA_BYTES, bytes * 2));
    const grown = new Uint32Array(arena);
    grown.set(this.#words.subarray(0, this.#length));
    this.#words = grown;
    this.#floats = new Float32Array(arena);
  }

  #append(opcode: number, fields: readonly Field[], values: unknown[]): void {
    let size = 1 + fields.length;
    for (let index = 0; index < fields.length; index++) {
      if (fields[index].kind === 'words') size += (values[index] as Uint32Array).length;
    }
    this.#reserve(size);
    const words = this.#words;
    let at = this.#length;
    words[at++] = opcode;
    for (let index = 0; index < fields.length; index++) {
      const { kind } = fields[index];
      const value = values[index];
      if (kind === 'uint') words[at++] = value as number;
      else if (kind === 'float') this.#floats[at++] = value as number;
      else if (kind === 'object') words[at++] = this.#objects.push(value) - 1;
      else {
        words[at++] = (value as Uint32Array).length;
        words.set(value as Uint32Array, at);
        at += (value as Uint32Array).length;
      }
    }
    this.#length = at;
  }
}

function decode(recorded: RecordedCommands, visit: (name: CommandName, values: unknown[]) => void): void {
  const words = new Uint32Array(recorded.arena);
  const floats = new Float32Array(recorded.arena);
  for (let at = 0; at < recorded.length; ) {
    const name = NAMES[words[at++]];
    const values: unknown[] = [];
    for (const { kind } of COMMANDS[name] as readonly Field[]) {
      if (kind === 'uint') values.push(words[at++]);
      else if (kind === 'float') values.push(floats[at++]);
      else if (kind === 'object') values.push(recorded.objects[words[at++]]);
      else {
        const length = words[at++];
        values.push(words.subarray(at, at + length));
        at += length;
      }
    }
    visit(name, values);
  }
}

export function replay(recorded: RecordedCommands, rhi: Rhi): void {
  decode(recorded, (name, values) => (rhi as AnyRhi)[name](...values));
}

/** One line a command, such as `drawTriangles buffer=4 firstIndex=0 indices=6`. */
export function disassemble(recorded: RecordedCommands): string[] {
  const lines: string[] = [];
  decode(recorded, (name, values) => {
    const fields = (COMMANDS[name] as readonly Field[]).map((field, index) => {
      if (field.kind === 'object') return ` ${field.name}=<object>`;
      if (field.kind === 'words') return ` ${field.name}=<${(values[index] as Uint32Array).byteLength} bytes>`;
      return ` ${field.name}=${values[index]}`;
    });
    lines.push(name + fields.join(''));
  });
  return lines;
}

// Answers JSON lines: first the files, and then calls of meter.py.
import { createInterface } from 'node:readline';
import { pathToFileURL } from 'node:url';

// The collector keeps any object whose address it finds in a word of memory. At the default
// addresses, a pair of small numbers can keep a whole game that was unloaded. The heap comes after
// the stack, so a stack of this size, nearly all untouched, moves it to where a Pico has its RAM.
const PICO_RAM_ADDRESS = 0x20000000;
const STACK_WORDS = PICO_RAM_ADDRESS / 4;

const { loadMicroPython } = await import(pathToFileURL(process.argv[2]));
const python = await loadMicroPython({ stdout: console.error, pystack: STACK_WORDS });
const functions = {};

for await (const line of createInterface({ input: process.stdin })) {
  const [name, ...values] = JSON.parse(line);
  if (name === 'install') {
    for (const [path, hex] of Object.entries(values[0])) {
      python.FS.mkdirTree(`/${path}`.replace(/[^/]*$/, ''));
      python.FS.writeFile(path, Buffer.from(hex, 'hex'));
    }
    const meter = python.pyimport('meter');
    for (const each of values[1]) functions[each] = meter[each];
  }
  console.log(JSON.stringify(functions[name]?.(...values) ?? null));
}

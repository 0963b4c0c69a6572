// Answers JSON lines: first the files, and then calls of meter.py.
import { createInterface } from 'node:readline';
import { pathToFileURL } from 'node:url';

const { loadMicroPython } = await import(pathToFileURL(process.argv[2]));
const python = await loadMicroPython({ stdout: console.error });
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

// Runs every 16-bit opcode, from seeded states, on the benchmark's fast path and on rp2040js.
import { pathToFileURL } from 'node:url';

import { createFastPath } from '../../host_sim/bench/fast_path.mjs';

const { RP2040 } = await import(pathToFileURL(process.argv[2]));
const RAM = 0x20000000;
const USED = 2048; // bytes of it
const [ours, theirs] = [new RP2040(), new RP2040()];
const runFastPath = createFastPath(ours);
let unmapped; // what is read where the chip has no memory does not matter
theirs.logger = { warn: () => (unmapped = true) };

let seed = 1;
const random = () => (seed = (Math.imul(seed, 1664525) + 1013904223) >>> 0);
const pick = (values) => values[(random() >>> 16) % values.length];
const edges = [0, 1, 31, 32, 0x7fffffff, 0x80000000, 0xffffffff];
const value = () => pick([random(), pick(edges), random() >>> 27, RAM + (random() >>> 23)]);
const state = ({ core }, cycles) => [cycles, core.APSR, ...core.registers].join();
const used = ({ sram }) => Buffer.from(sram.buffer, sram.byteOffset, USED);

for (let at = 0; at < USED; at++) ours.sram[at] = theirs.sram[at] = random() >>> 24;
let compared = 0;
const differing = new Set();
for (let turn = 0; turn < 2 << 16; turn++) {
  const opcode = turn & 0xffff;
  const registers = [...Array.from({ length: 13 }, value), RAM + 512, value(), RAM + pick([0, 2])];
  const [flags, second] = [random(), random() >>> 16];
  for (const chip of [ours, theirs]) {
    chip.core.registers.set(registers);
    chip.core.APSR = flags;
    chip.writeUint16(chip.core.PC, opcode);
    chip.writeUint16(chip.core.PC + 2, second);
  }
  const cycles = runFastPath(1);
  if (!cycles) continue;
  unmapped = false;
  const expected = state(theirs, theirs.core.executeInstruction());
  if (unmapped) continue;
  compared++;
  if (state(ours, cycles) !== expected || !used(ours).equals(used(theirs))) {
    differing.add(opcode.toString(16));
    used(theirs).copy(used(ours));
  }
}
console.log(JSON.stringify({ compared, differing: [...differing] }));

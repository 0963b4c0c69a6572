// An RP2350's first Arm core, started from its boot ROM. Its times are not those of a real chip.
import { readFileSync } from 'node:fs';
import { pathToFileURL } from 'node:url';

import { createBoard, flashRoutines } from './board.mjs';

const [library, , flashFile, wiringJson] = process.argv.slice(2);
const { RP2350, ConsoleLogger } = await import(pathToFileURL(library));
const ERRORS_ONLY = 3;
const ROM_TABLE = 0x14;
const ARM_SECURE = 4; // of the flags that say which versions of a routine the table has
const IO_BANK = 0x40028;
const [RAW, ENABLED, FORCED, STATUS, END] = [0x230, 0x248, 0x260, 0x278, 0x290];
const LR = 14;

const chip = new RP2350({ coreArch: 'arm' });
const { clock, armCore0: core } = chip;
chip.logger = new ConsoleLogger(ERRORS_ONLY, false);
chip.flash.set(readFileSync(flashFile));
const board = createBoard(chip, clock, JSON.parse(wiringJson));

// An entry of the ROM's table is a code, its flags, and an address for each flag that is set.
const routines = new Map();
const replacements = flashRoutines(board);
const countBits = (bits) => bits.toString(2).replaceAll('0', '').length;
for (let entry = chip.readUint16(ROM_TABLE); chip.readUint16(entry); ) {
  const code = String.fromCharCode(chip.readUint8(entry), chip.readUint8(entry + 1));
  const flags = chip.readUint16(entry + 2);
  const address = chip.readUint16(entry + 4 + 2 * countBits(flags & (ARM_SECURE - 1)));
  if (replacements[code] && flags & ARM_SECURE) routines.set(address & ~1, replacements[code]);
  entry += 4 + 2 * countBits(flags);
}

// The library decodes the pins' interrupt registers wrongly. Each has four bits for eight pins.
const io = chip.peripherals[IO_BANK];
const [readIo, writeIo] = [io.readUint32.bind(io), io.writeUint32.bind(io)];
const isInterruptRegister = (offset) => offset >= RAW && offset < END;
const pinsOf = (offset) => chip.gpio.slice(2 * ((offset - RAW) % (ENABLED - RAW))).slice(0, 8);
io.readUint32 = (offset) => {
  if (!isInterruptRegister(offset)) return readIo(offset);
  const bitsOf = ({ irqStatus, irqEnableMask }) => {
    if (offset < FORCED) return offset < ENABLED ? irqStatus : irqEnableMask;
    return offset < STATUS ? 0 : irqStatus & irqEnableMask;
  };
  return pinsOf(offset).reduce((word, pin, n) => word | (bitsOf(pin) << (4 * n)), 0) >>> 0;
};
io.writeUint32 = (offset, value) => {
  if (!isInterruptRegister(offset)) return writeIo(offset, value);
  for (const [n, pin] of pinsOf(offset).entries()) {
    if (offset < ENABLED) pin.updateIRQValue((io.rawWriteValue >> (4 * n)) & 15);
    else if (offset < FORCED) pin.irqEnableMask = (value >> (4 * n)) & 15;
  }
  chip.updateIOInterrupt();
};

await board.serve(() => {
  const { r } = core.regs;
  if (core.waiting) {
    clock.tick(clock.nanosToNextAlarm);
  } else if (core.PC < chip.bootromBytes && routines.has(core.PC)) {
    routines.get(core.PC)(r[0], r[1], r[2]);
    core.PC = r[LR] & ~1;
  } else {
    clock.tick((core.executeInstruction() * 1e9) / chip.clkSys);
  }
});

// An RP2040 on a board, with its ADC, its link cable, USB, and the registers of the probes.
import { readFileSync, writeFileSync } from 'node:fs';
import { pathToFileURL } from 'node:url';

import { createBoard, flashRoutines } from './board.mjs';
import { createFastPath } from './fast_path.mjs';
import { attachUart } from './uart.mjs';

const [library, romFile, flashFile, wiringJson] = process.argv.slice(2);
const { Simulator, ConsoleLogger, LogLevel, USBCDC } = await import(pathToFileURL(library));
const wiring = JSON.parse(wiringJson);
const WATCHDOG = 0x40058; // the probe reports through its scratch registers
const SCRATCH = 0x0c;
const UNDEFINED_INSTRUCTION = 0xde00;
const FIRST_ADC_PIN = 26;
const [FIFO_ST, FIFO_RD, VALID_AND_READY] = [0x50, 0x58, 3];

const { rp2040: chip, clock } = new Simulator();
const { core } = chip;
const runFastPath = createFastPath(chip);
const rom = new Uint32Array(new Uint8Array(readFileSync(romFile)).buffer);
chip.logger = new ConsoleLogger(LogLevel.Error, false);
chip.loadBootrom(rom);
chip.flash.set(readFileSync(flashFile));
core.PC = 0x10000000;

const board = createBoard(chip, clock, wiring);
const { log, stop } = board;
let stopOn = 0;

const routines = new Map();
const replacements = flashRoutines(board);
for (let entry = chip.readUint16(0x14); chip.readUint16(entry); entry += 4) {
  const code = String.fromCharCode(chip.readUint8(entry), chip.readUint8(entry + 1));
  if (replacements[code]) routines.set(chip.readUint16(entry + 2) & ~1, replacements[code]);
}
const romCode = new Uint16Array(chip.bootrom.buffer);
for (const entry of routines.keys()) romCode[entry / 2] = UNDEFINED_INSTRUCTION; // leaves the fast path

const receive = wiring.LINK_TX >= 0 && attachUart(board);

// An ADC reading strays by up to 1% of the range, in the same way on every run.
const levels = new Map(); // by pin, in 16 bits
let noise = 1;
const convert = chip.adc.onADCRead;
chip.adc.onADCRead = (channel) => {
  noise = (noise * 75) % 65537;
  const level = (levels.get(FIRST_ADC_PIN + channel) ?? 0) + (noise % 1311) - 655;
  chip.adc.channelValues[channel] = Math.max(0, Math.min(65535, level)) >> 4;
  convert(channel);
};

// There is no second core, so its mailbox answers as one that has just been reset.
const readSio = chip.sio.readUint32.bind(chip.sio);
chip.sio.readUint32 = (offset) =>
  offset === FIFO_ST ? VALID_AND_READY : offset === FIFO_RD ? 0 : readSio(offset);

let cable; // USB, once a computer is plugged in
function plugIn() {
  cable = new USBCDC(chip.usbCtrl);
  cable.onSerialData = (data) => (log().serial += Buffer.from(data).toString('hex'));
}

const watchdog = chip.peripherals[WATCHDOG];
const writeWatchdog = watchdog.writeUint32.bind(watchdog);
watchdog.writeUint32 = (offset, value) => {
  writeWatchdog(offset, value);
  if (offset === SCRATCH) {
    log().reports.push([clock.nanos, value]);
    if (value & stopOn) stop();
  }
};

watchdog.onWatchdogTrigger = () => (log().restarting = stop());

function step() {
  if (core.waiting) {
    clock.tick(clock.nanosToNextAlarm);
  } else if (core.PC < 0x4000 && routines.has(core.PC)) {
    routines.get(core.PC)(core.registers[0], core.registers[1], core.registers[2]);
    core.PC = core.LR & ~1;
  } else {
    const cycleNanos = 1e9 / chip.clkSys;
    const due = Math.ceil(Math.min(clock.nanosToNextAlarm, 1e6) / cycleNanos);
    const spent = (!core.interruptsUpdated && runFastPath(due)) || core.executeInstruction();
    log().busy += spent * cycleNanos;
    clock.tick(spent * cycleNanos);
  }
}

function apply(command) {
  for (const [pin, level] of command.levels ?? []) levels.set(pin, level);
  if (command.plug_in) plugIn();
  for (const byte of Buffer.from(command.serial ?? '', 'hex')) cable.sendSerialByte(byte);
  if (command.arriving?.length) receive(command.arriving);
  if (command.dump) writeFileSync(flashFile, chip.flash);
  if ('request' in command) writeWatchdog(SCRATCH + 4, command.request);
  stopOn = command.until ?? 0;
}

await board.serve(step, apply, () => {
  if (cable) log().room = cable.txFIFO.size - cable.txFIFO.itemCount;
});

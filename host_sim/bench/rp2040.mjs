// An RP2040 with a panel's I2C bus and buttons, driven by JSON lines on standard input.
// It only runs the chip and logs what happened when; emulator.py makes sense of it.
import { readFileSync } from 'node:fs';
import { createInterface } from 'node:readline';
import { pathToFileURL } from 'node:url';

import { sprinter } from './sprint.mjs';

const [library, romFile, flashFile, wiringJson] = process.argv.slice(2);
const { Simulator, ConsoleLogger, LogLevel } = await import(pathToFileURL(library));
const wiring = JSON.parse(wiringJson);
const CYCLE_NS = 8; // 125 MHz
const BIT_NS = 1e9 / wiring.FREQUENCY;
const WATCHDOG = 0x40058; // the probe reports through its scratch registers
const SCRATCH = 0x0c;
const UNDEFINED_INSTRUCTION = 0xde00;
const I2C_RAW_INTR_STAT = 0x34;

const { rp2040: chip, clock } = new Simulator();
const { core } = chip;
const sprint = sprinter(chip);
const rom = new Uint32Array(new Uint8Array(readFileSync(romFile)).buffer);
chip.logger = new ConsoleLogger(LogLevel.Error, false);
chip.loadBootrom(rom);
chip.flash.set(readFileSync(flashFile));
core.PC = 0x10000000;

let log;
let stopOn = 0;
let stopped = false;

// The emulator has no flash chip, so the ROM's routines for one are answered here.
const routines = new Map();
const flashRoutines = {
  RE: (at, size) => {
    chip.flash.fill(0xff, at, at + size);
    log.erases += size / 4096;
  },
  RP: (at, source, size) => {
    for (let n = 0; n < size; n++) chip.flash[at + n] &= chip.readUint8(source + n);
  },
  IF: () => {},
  EX: () => {},
  FC: () => {},
};
for (let entry = chip.readUint16(0x14); chip.readUint16(entry); entry += 4) {
  const code = String.fromCharCode(chip.readUint8(entry), chip.readUint8(entry + 1));
  if (flashRoutines[code]) routines.set(chip.readUint16(entry + 2) & ~1, flashRoutines[code]);
}
const romCode = new Uint16Array(chip.bootrom.buffer);
for (const entry of routines.keys()) romCode[entry / 2] = UNDEFINED_INSTRUCTION; // ends a sprint

// Each step of a transfer takes the time that its bits take on the wire.
const bus = chip.i2c[wiring.BUS];
let packet = [];
let afterBits;
let polls = 0;
const wire = clock.createAlarm(() => afterBits());
const take = (bits, then) => {
  afterBits = then;
  polls = 0;
  wire.schedule(bits * BIT_NS);
};
bus.onStart = () => take(1, () => bus.completeStart());
bus.onConnect = (address) => take(9, () => bus.completeConnect(address === wiring.ADDRESS));
bus.onWriteByte = (byte) => {
  packet.push(byte);
  take(9, () => bus.completeWrite(true));
};
bus.onReadByte = () => (log.reading = stopped = true); // the panel's model has the answer
bus.onStop = () =>
  take(1, () => {
    if (packet.length) log.packets.push([clock.nanos, Buffer.from(packet).toString('hex')]);
    packet = [];
    bus.completeStop();
  });

// The driver spins on a flag while a byte is on the wire. Most of that spin is skipped, and
// counted as busy; its last microsecond is run, so that it ends as it would have.
const readBus = bus.readUint32.bind(bus);
bus.readUint32 = (offset) => {
  polls = offset === I2C_RAW_INTR_STAT ? polls + 1 : 0;
  if (polls > 2 && wire.nanos > clock.nanos) {
    const skipped = Math.max(0, clock.nanosToNextAlarm - 1000);
    log.busy += skipped;
    clock.tick(skipped);
  }
  return readBus(offset);
};

for (const pin of [wiring.DATA, wiring.CLOCK]) chip.gpio[pin].setInputValue(true);
for (const pin of wiring.BUTTONS) chip.gpio[pin].setInputValue(!wiring.PRESSED);

const watchdog = chip.peripherals[WATCHDOG];
const writeWatchdog = watchdog.writeUint32.bind(watchdog);
watchdog.writeUint32 = (offset, value) => {
  writeWatchdog(offset, value);
  if (offset === SCRATCH) {
    log.marks.push([clock.nanos, value]);
    stopped ||= (value & stopOn) !== 0;
  }
};

const timeUp = clock.createAlarm(() => (stopped = true));

function run(nanos) {
  stopped = false;
  let cycles = 0;
  timeUp.schedule(nanos);
  while (!stopped) {
    if (core.waiting) {
      clock.tick(clock.nanosToNextAlarm);
    } else if (core.PC < 0x4000 && routines.has(core.PC)) {
      routines.get(core.PC)(core.registers[0], core.registers[1], core.registers[2]);
      core.PC = core.LR & ~1;
    } else {
      const due = Math.ceil(Math.min(clock.nanosToNextAlarm, 1e6) / CYCLE_NS);
      const spent = (!core.interruptsUpdated && sprint(due)) || core.executeInstruction();
      cycles += spent;
      clock.tick(spent * CYCLE_NS);
    }
  }
  timeUp.cancel();
  log.busy += cycles * CYCLE_NS;
}

for await (const line of createInterface({ input: process.stdin })) {
  const order = JSON.parse(line);
  log = { packets: [], marks: [], busy: 0, erases: 0, reading: false };
  if (order.pin) chip.gpio[order.pin[0]].setInputValue(Boolean(order.pin[1]));
  if ('request' in order) writeWatchdog(SCRATCH + 4, order.request);
  if ('status' in order) take(9, () => bus.completeRead(order.status));
  stopOn = order.until ?? 0;
  run(order.nanos);
  console.log(JSON.stringify({ ...log, now: clock.nanos }));
}

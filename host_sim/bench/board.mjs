// What the two emulated chips share: a board's display and buttons, driven by JSON lines on
// standard input. It only runs the chip and logs what happened when; emulator.py makes sense of it.
import { createInterface } from 'node:readline';

import { attachI2c, attachSpi, backlight } from './buses.mjs';

/** Return replacements for the boot ROM's flash routines, by their lookup codes. */
export function flashRoutines({ chip, log }) {
  // Neither emulator has a flash chip. RE erases, RP programs, and the rest set up the chip.
  const nothing = () => {};
  return {
    RE: (at, size) => {
      chip.flash.fill(0xff, at, at + size);
      log().erases += size / 4096;
    },
    RP: (at, source, size) => {
      for (let n = 0; n < size; n++) chip.flash[at + n] &= chip.readUint8(source + n);
    },
    IF: nothing,
    EX: nothing,
    FC: nothing,
  };
}

/** Connect a display to a chip. Return the board, whose `serve` then answers every command. */
export function createBoard(chip, clock, wiring) {
  let log;
  let stopped = false;
  const board = { chip, clock, wiring, log: () => log, stop: () => (stopped = true) };
  const answerStatus = wiring.USES_SPI ? attachSpi(board) : attachI2c(board);
  const timeUp = clock.createAlarm(board.stop);

  // For each command: apply its inputs, call `step` until the time is up or something stops the
  // board, and reply with the log. `before` and `after` are for what only one chip can do.
  board.serve = async (step, before = () => {}, after = () => {}) => {
    for await (const line of createInterface({ input: process.stdin })) {
      const command = JSON.parse(line);
      log = { packets: [], reports: [], sent: [], busy: 0, erases: 0, reading: false };
      Object.assign(log, { serial: '', room: 0 });
      for (const [pin, high] of command.pins ?? []) chip.gpio[pin].setInputValue(Boolean(high));
      if ('status' in command) answerStatus(command.status);
      before(command);
      stopped = false;
      timeUp.schedule(command.nanos);
      while (!stopped) step();
      timeUp.cancel();
      after();
      const state = { now: clock.nanos, hertz: chip.clkSys, backlight: backlight(board) };
      console.log(JSON.stringify({ ...log, ...state }));
    }
  };
  return board;
}

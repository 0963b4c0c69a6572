// Connects to a board, and drives the installer that runs on it, as `tefuda flash` does.
// host_sim/flashing/on_pico/installer.py describes the steps.
import { toBase64 } from './bytes.js';
import { problem } from './install-messages.js';
import { RawRepl } from './raw-repl.js';

const PIECE_BYTES = 3072;
const CALL_MS = 60_000; // one call may remove over a hundred files

async function sha256(bytes) {
  const digest = new Uint8Array(await crypto.subtle.digest('SHA-256', bytes));
  return Array.from(digest, (byte) => byte.toString(16).padStart(2, '0')).join('');
}

// Let the user choose a port, and open it.
async function openPort(vendors) {
  const filters = vendors.map((usbVendorId) => ({ usbVendorId }));
  const port = await navigator.serial.requestPort({ filters }).catch(() => {
    throw problem('noPort');
  });
  await port.open({ baudRate: 115200 }).catch(() => {
    throw problem('busy');
  });
  return port;
}

// Throw a Problem unless the board runs a MicroPython that can load the firmware.
function checkVersion({ name, version, _mpy: mpy }, { oldest, mpyFormat }) {
  if (name === 'circuitpython') throw problem('circuitPython');
  if (name !== 'micropython') throw problem('noRepl');
  const details = [version.slice(0, 3).join('.'), oldest.join('.')];
  if ((version[0] - oldest[0] || version[1] - oldest[1]) < 0) throw problem('tooOld', ...details);
  if ((mpy & 255) !== mpyFormat) throw problem('otherFormat', ...details);
}

// A board on which the installer is loaded.
class Board {
  // `startsWatchdog` says whether its boot.py does so.
  constructor(repl, startsWatchdog) {
    this.repl = repl;
    this.startsWatchdog = startsWatchdog;
  }

  // Call a method of the installer, and return its result. The arguments' JSON must be Python too.
  async call(method, args = []) {
    const code = `call(installer.${method}, *${JSON.stringify(args)})`;
    const reply = JSON.parse(await this.repl.run(code, CALL_MS));
    if (reply.problem) throw problem(reply.problem, ...reply.details);
    return reply.result;
  }

  // Return the saves, as [path, base64] pairs.
  async readSaves() {
    return Object.entries(await this.call('read_saves'));
  }

  // Put a Map of paths and bytes on the board, and return the installer's plan.
  // `planner` is the name of a planning method and its arguments. `onProgress` gets 0 to 1.
  async write(files, [planner, ...args], onProgress) {
    const listing = {};
    for (const [path, bytes] of files) listing[path] = [bytes.length, await sha256(bytes)];
    const plan = await this.call(planner, [listing, ...args]);
    const total = plan.steps.flat().reduce((sum, path) => sum + files.get(path).length, 1);
    let sent = 0;
    for (const step of plan.steps) {
      for (const path of step) {
        const bytes = files.get(path);
        for (let start = 0; start < (bytes.length || 1); start += PIECE_BYTES) {
          onProgress(sent / total);
          const piece = bytes.subarray(start, start + PIECE_BYTES);
          await this.call('receive', [path, toBase64(piece)]);
          sent += piece.length;
        }
      }
      await this.call('commit');
    }
    onProgress(1);
    return plan;
  }
}

// Connect to a board that the user chooses, resolve to what `action(board)` does, and restart it.
// `bundle` is install.json. Every failure is a Problem.
export async function withBoard(bundle, action) {
  const repl = new RawRepl(await openPort(bundle.vendors));
  const restart = () => repl.start('import time, machine; time.sleep_ms(100); machine.reset()');
  let ifSilent = 'noRepl'; // what it means if the board stops answering now
  try {
    await repl.enter();
    checkVersion(JSON.parse(await repl.run(bundle.takeControl)), bundle);
    ifSilent = 'bootPy';
    await repl.softReset();
    ifSilent = 'cut';
    const startsWatchdog = JSON.parse(await repl.run(bundle.takeControl)).watchdog;
    for (const command of bundle.installer) await repl.run(command);
    const board = new Board(repl, startsWatchdog);
    await board.call('recover');
    const result = await action(board);
    await restart();
    return result;
  } catch (error) {
    if (!error.words) {
      const name = repl.received.includes('CircuitPython') ? 'circuitPython' : ifSilent;
      throw problem(name, error.message);
    }
    await restart().catch(() => {}); // so that what it had runs again
    throw error;
  } finally {
    await repl.close();
  }
}

// Connects to a board, and drives the installer that runs on it, as `tefuda flash` does.
// host_sim/flashing/on_pico/installer.py describes the steps.
import { fromBase64, sha256, toBase64 } from './bytes.js';
import { BUILT_IN_GAMES, GAME_FILE } from './facts.js';
import { describeGame } from './game-file.js';
import { problem } from './install-messages.js';
import { openPort } from './port.js';
import { RawRepl } from './raw-repl.js';
import { sleep } from './timing.js';

const PIECE_BYTES = 3072;
const CALL_MS = 60_000; // one call may remove over a hundred files
const RESTART = 'import time, machine; time.sleep_ms(100); machine.reset()';
const LEAVING_MS = 300; // from that command until the board has left USB

// Throw a Problem unless the board runs a MicroPython that can load the firmware.
function checkVersion({ name, version, _mpy: mpy }, { oldest, mpyFormat }) {
  if (name === 'circuitpython') throw problem('circuitPython');
  if (name !== 'micropython') throw problem('noRepl');
  const details = [version.slice(0, 3).join('.'), oldest.join('.')];
  if ((version[0] - oldest[0] || version[1] - oldest[1]) < 0) throw problem('tooOld', ...details);
  if ((mpy & 255) !== mpyFormat) throw problem('otherFormat', ...details);
}

// Return one of the games that describe.py lists. One that cannot be read goes by its file's name.
function addedGame([name, { about, title, bytes, digest }]) {
  const game = describeGame(fromBase64(about), fromBase64(title));
  return { title: [name, name], ...game, name, size: bytes, digest, isDamaged: !game };
}

// A board on which the installer is loaded.
class Board {
  hasWritten = false;

  // `facts` are those that take_control.py prints. `onProgress` gets 0 to 1 while files are sent.
  constructor(repl, facts, onProgress) {
    Object.assign(this, { repl, facts, onProgress });
  }

  // Call a function on the board, and return its result. The arguments' JSON must be Python too.
  async call(name, ...args) {
    const reply = JSON.parse(
      await this.repl.run(`call(${name}, *${JSON.stringify(args)})`, CALL_MS),
    );
    if (reply.problem) throw problem(reply.problem, ...reply.details);
    return reply.result;
  }

  // Return what describe.py finds, in a form that is also a console as backup.js describes one.
  // `wiring` is the wiring file, with one letter for each byte, and `added` are the added games.
  async describe() {
    const found = await this.call('describe');
    const added = Object.entries(found.games).map(addedGame);
    added.sort((one, other) => one.name.localeCompare(other.name));
    return {
      ...found,
      place: 'board',
      micropython: this.facts.version.slice(0, 3).join('.'),
      hasTefuda: Boolean(
        found.firmwareDigest || found.hasOldCode || found.isFrozen || found.wiring,
      ),
      wiring: atob(found.wiring),
      added,
      games: [...BUILT_IN_GAMES, ...added],
      saves: Object.entries(found.saves),
    };
  }

  // Install a Map of paths and bytes, and remove the games of these names. Return the plan.
  install(files, { keepWiring = false, remove = [] } = {}) {
    return this.write(files, 'plan_firmware', Number(keepWiring), remove, GAME_FILE.MAX_FILES);
  }

  // Replace all the saves with a Map of paths and bytes.
  replaceSaves(files) {
    return this.write(files, 'plan_saves');
  }

  // Have one of the installer's planning methods plan to write these files, and send them.
  async write(files, planner, ...args) {
    this.hasWritten = true;
    const listing = {};
    for (const [path, bytes] of files) listing[path] = [bytes.length, await sha256(bytes)];
    const plan = await this.call(`installer.${planner}`, listing, ...args);
    const total = plan.steps.flat().reduce((sum, path) => sum + files.get(path).length, 1);
    let sent = 0;
    for (const step of plan.steps) {
      for (const path of step) {
        const bytes = files.get(path);
        for (let start = 0; start < (bytes.length || 1); start += PIECE_BYTES) {
          this.onProgress(sent / total);
          const piece = bytes.subarray(start, start + PIECE_BYTES);
          await this.call('installer.receive', path, toBase64(piece));
          sent += piece.length;
        }
      }
      await this.call('installer.commit');
    }
    this.onProgress(1);
    return plan;
  }
}

// Stop the chosen board, resolve to what `action(board)` does, and restart the board. So between
// two actions the console runs, and its port is free. `bundle` is install.json. Every failure is a
// Problem.
export async function withBoard(bundle, onProgress, action) {
  const repl = new RawRepl(await openPort());
  let ifSilent = 'noRepl'; // what it means if the board stops answering now
  try {
    await repl.enter();
    checkVersion(JSON.parse(await repl.run(bundle.takeControl)), bundle);
    ifSilent = 'bootPy';
    await repl.softReset();
    ifSilent = 'cut';
    const board = new Board(repl, JSON.parse(await repl.run(bundle.takeControl)), onProgress);
    for (const command of bundle.installer) await repl.run(command);
    await board.call('installer.recover');
    const result = await action(board);
    await repl.start(RESTART);
    return result;
  } catch (error) {
    if (error.words) {
      await repl.start(RESTART).catch(() => {}); // so that what it had runs again
      throw error;
    }
    if (repl.received.includes('CircuitPython')) throw problem('circuitPython');
    const isLost = error.name === 'NetworkError' && ifSilent !== 'cut';
    throw problem(isLost ? 'lost' : ifSilent, error.message);
  } finally {
    await repl.close();
    await sleep(LEAVING_MS);
  }
}

// Runs the firmware in step with the page's frames.
import { Buttons } from './buttons.js';
import { Gamepads } from './gamepads.js';
import { JAPANESE } from './language.js';
import { claim, otherTabClosed, takeOver } from './lock.js';
import { showMessage } from './messages.js';
import { loadMicroPython } from './micropython.js';
import { storeOfflineCopy } from './offline.js';
import { offerBackup } from './player-backup.js';
import { Saves, writeFiles } from './saves.js';
import { Screen } from './screen.js';
import { Speaker } from './speaker.js';

const MAX_STEP_MS = 100; // after a stall, carry on rather than catch up
const EDGE_MS = 35; // the least time between edges: the firmware takes under 30 ms for bounce

const canvas = document.querySelector('canvas');
const screen = new Screen(canvas);
const speaker = new Speaker();
const playing = new AbortController();
let saves; // once the firmware is loaded

// Return the random generator's seed, in decimal: the address's `?seed=`, or else a random one.
function seed() {
  const given = new URLSearchParams(location.search).get('seed') ?? '';
  return /^\d{1,18}$/.test(given) ? given : String(crypto.getRandomValues(new BigUint64Array(1))[0]);
}

// Stop playing, and show the message of this name.
function stop(message) {
  playing.abort();
  speaker.play(0, 0);
  canvas.ariaBusy = false;
  showMessage(message);
}

function yieldToOtherTab() {
  stop('elsewhere');
  Object.assign(document.querySelector('.message button'), { hidden: false, onclick: takeOver });
  otherTabClosed().then(() => location.reload());
}

// Run the Player of player.py at every frame, and pass on its input, pixels, sound and saves.
function play({ advance, push, conceal, report }) {
  const buttons = new Buttons((key, down) => {
    speaker.wake();
    canvas.ariaBusy = true;
    push(key, down);
    advance(EDGE_MS);
  }, playing.signal);
  const gamepads = new Gamepads(buttons, document.querySelector('#gamepad'));

  let then = performance.now();
  function step() {
    const gamepadPrompt = gamepads.poll();
    const ms = Math.floor(performance.now() - then);
    then += ms;
    advance(Math.min(ms, MAX_STEP_MS));
    const { pixels, contrast, hertz, duty, waiting, asleep, written } = JSON.parse(report());
    if (written && !saves.store()) return yieldToOtherTab(); // before the move shows, as on the Pico
    if (pixels) screen.show(pixels, contrast);
    speaker.play(hertz, duty);
    showMessage(asleep ? 'asleep' : gamepadPrompt ?? (saves.failing && 'notSaved'));
    canvas.ariaBusy = !waiting;
  }
  function frame() {
    if (playing.signal.aborted) return;
    requestAnimationFrame(frame);
    try {
      step();
    } catch (error) {
      stop('stopped');
      throw error;
    }
  }
  // A hidden tab gets no frames, so the cover is drawn at once, before a tab switcher shows the page.
  document.addEventListener('visibilitychange', () => {
    if (!document.hidden) return;
    conceal();
    advance(MAX_STEP_MS);
    step();
  }, { signal: playing.signal });
  frame();
}

// Load MicroPython, the firmware and the saves, and start to play. Return the interpreter.
async function start() {
  if (typeof WebAssembly !== 'object') return stop('noWebAssembly');
  if (!(await claim(yieldToOtherTab))) return yieldToOtherTab();
  const { wiring, files } = await (await fetch('firmware.json')).json();
  const python = await loadMicroPython({ url: new URL('micropython.wasm', location).href });
  if (playing.signal.aborted) return; // another tab took over meanwhile
  writeFiles(python.FS, files);
  saves = new Saves(python.FS);
  const player = python.pyimport('host_sim.web.player').Player(JSON.stringify(wiring), seed());
  player.switch_on();
  if (JAPANESE && !saves.known.size) player.choose_japanese();
  play(player);
  storeOfflineCopy();
  return python;
}

offerBackup(() => saves, () => {
  playing.abort();
  takeOver();
});

// index.html reports a failure.
export const running = start();

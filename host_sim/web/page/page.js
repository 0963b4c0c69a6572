// Runs the firmware in step with the page's frames.
import { listen } from './buttons.js';
import { Glass } from './glass.js';
import { loadMicroPython } from './micropython.js';
import { Saves, writeFiles } from './saves.js';
import { Speaker } from './speaker.js';

const LONGEST_STEP_MS = 100; // after a stall, carry on rather than catch up
const SHORTEST_PRESS_MS = 35; // two events in one frame are not contact bounce

const canvas = document.querySelector('canvas');
const say = (text) => (document.querySelector('[role=status]').textContent = text);

function seed() {
  const given = new URLSearchParams(location.search).get('seed') ?? '';
  return /^\d{1,18}$/.test(given) ? given : String(crypto.getRandomValues(new BigUint64Array(1))[0]);
}

async function start() {
  if (typeof WebAssembly !== 'object') throw new Error('this browser has no WebAssembly');
  const response = await fetch('firmware.json');
  if (!response.ok) throw new Error('firmware.json is missing from the site');
  const { wiring, files } = await response.json();
  const python = await loadMicroPython({ url: new URL('micropython.wasm', location).href });
  say('');
  writeFiles(python.FS, files);
  const saves = new Saves(python.FS, say);
  const player = python.pyimport('host_sim.web.player').Player(JSON.stringify(wiring), seed());
  const { advance, push, report } = player;
  player.switch_on();

  const glass = new Glass(canvas);
  const speaker = new Speaker();
  listen((key, down) => {
    speaker.wake();
    canvas.ariaBusy = true;
    push(key, down);
    advance(SHORTEST_PRESS_MS);
  });

  let then = performance.now();
  function frame() {
    const ms = Math.floor(performance.now() - then);
    then += ms;
    advance(Math.min(ms, LONGEST_STEP_MS));
    const { pixels, contrast, hertz, duty, waiting, written } = JSON.parse(report());
    if (written) saves.keep(); // before the move shows, as on the Pico
    if (pixels) glass.show(pixels, contrast);
    speaker.play(hertz, duty);
    canvas.ariaBusy = !waiting;
    requestAnimationFrame(frame);
  }
  frame();
  return python;
}

export const running = start().catch((error) => say(`Tefuda cannot start: ${error.message}.`));

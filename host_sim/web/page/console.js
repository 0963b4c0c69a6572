// Runs the firmware in a sandbox, in step with the page's frames. See also page_console.py.
import { Buttons } from './buttons.js';
import { fromBase64 } from './bytes.js';
import { byId } from './elements.js';
import { BUILT_IN_GAMES, SETTING } from './facts.js';
import { Gamepads } from './gamepads.js';
import { language } from './language.js';
import { claim, otherTabClosed } from './lock.js';
import { showMessage } from './messages.js';
import { openedGames } from './opened-games.js';
import { Sandbox } from './sandbox.js';
import { Saves } from './saves.js';
import { Screen } from './screen.js';
import { Speaker } from './speaker.js';

const MAX_STEP_MS = 100; // after a stall, carry on rather than catch up
const EDGE_MS = 35; // the least time between edges: the firmware takes under 30 ms for bounce
const STUCK_MS = 3000; // for one step

// Return the random generator's seed, in decimal: the address's `?seed=`, or else a random one.
function seed() {
  const given = new URLSearchParams(location.search).get('seed') ?? '';
  return /^\d{1,18}$/.test(given)
    ? given
    : String(crypto.getRandomValues(new BigUint64Array(1))[0]);
}

function bytesOfSave(base64) {
  try {
    return fromBase64(base64);
  } catch {
    return new Uint8Array(); // the firmware knows what to do with a damaged file
  }
}

// The console on the page: its firmware, buttons, screen, speaker and saves.
export class Console {
  canvas = document.querySelector('canvas');
  screen = new Screen(this.canvas);
  speaker = new Speaker();
  saves = new Saves();
  sandbox = null; // while it is switched on
  loading = null; // the sandbox that is about to be switched on
  pushes = 0; // of buttons, since the latest step began
  starting = Promise.resolve(); // the latest `switchOn`

  // `firmware` is as from `loadFirmware`.
  constructor(firmware) {
    this.firmware = firmware;
    const buttons = new Buttons((key, down) => this.push(key, down));
    this.gamepads = new Gamepads(buttons, byId('gamepad'));
    byId('play-here').onclick = () => this.switchOn({ takeOver: true });
    document.addEventListener('visibilitychange', () => document.hidden && this.conceal());
  }

  // Resolve to the site's games and the visitor's own, which replace those of the same name.
  async addedGames() {
    const games = [...this.firmware.games, ...(await openedGames())];
    return [...new Map(games.map((game) => [game.name, game])).values()];
  }

  // Start the firmware afresh, from the stored games and saves. The options are:
  //   takeOver      stop any other tab that is playing
  //   setLanguage   give the console the page's language, as it gets anyway on a first visit
  //   pointAt       the name of a game, to open the list of games there
  switchOn(options = {}) {
    this.starting = this.starting.catch(() => {}).then(() => this.start(options));
    return this.starting;
  }

  async start({ takeOver = false, setLanguage, pointAt }) {
    this.switchOff('loading');
    if (!(await claim(takeOver, () => this.yieldToOtherTab()))) return this.yieldToOtherTab();
    const { files, helpers, wiring } = this.firmware;
    const sandbox = new Sandbox();
    this.loading = sandbox;
    const games = await this.addedGames();
    const saves = this.saves.load([...BUILT_IN_GAMES, ...games]);
    const flash = new Map([...files, ...helpers]);
    for (const { path, bytes } of games) flash.set(path, bytes);
    for (const [path, data] of saves) flash.set(path, bytesOfSave(data));
    await sandbox.start(flash, 'host_sim.web.page_console');
    await sandbox.call('switch_on', JSON.stringify(wiring), seed());
    if (setLanguage || (language && !saves.length)) {
      await sandbox.call('change_setting', SETTING.LANGUAGE, language);
    }
    if (pointAt) await sandbox.call('point_at', pointAt);
    if (this.loading !== sandbox) return sandbox.close(); // another tab has taken over meanwhile
    this.sandbox = sandbox;
    this.clock = performance.now();
    this.frame(sandbox);
  }

  // Stop the firmware, and show the message of this name.
  switchOff(message) {
    this.sandbox?.close();
    this.sandbox = this.loading = null;
    clearTimeout(this.stuckTimer);
    this.speaker.play(0, 0);
    this.canvas.ariaBusy = message === 'loading';
    this.canvas.style.opacity = '';
    byId('play-here').hidden = message !== 'elsewhere';
    showMessage(message);
  }

  yieldToOtherTab() {
    this.switchOff('elsewhere');
    otherTabClosed().then(() => this.sandbox ?? this.switchOn());
  }

  push(key, down) {
    if (!this.sandbox) return;
    this.speaker.wake();
    this.canvas.ariaBusy = true;
    this.pushes += 1;
    this.sandbox.call('push', key, down, EDGE_MS).catch((error) => this.fail(error));
  }

  // A hidden tab gets no frames, and a tab switcher may show it. So the screen is blank from now
  // until the firmware has drawn the cover over any hand.
  async conceal() {
    if (!this.sandbox) return;
    this.canvas.style.opacity = 0;
    this.sandbox.call('conceal').catch((error) => this.fail(error));
    await this.step(2 * MAX_STEP_MS);
    this.canvas.style.opacity = '';
  }

  async frame(sandbox) {
    if (sandbox !== this.sandbox) return;
    const ms = Math.floor(performance.now() - this.clock);
    this.clock += ms;
    this.stuckTimer = setTimeout(() => {
      this.speaker.play(0, 0);
      showMessage('stuck');
    }, STUCK_MS);
    await this.step(Math.min(ms, MAX_STEP_MS));
    clearTimeout(this.stuckTimer);
    requestAnimationFrame(() => this.frame(sandbox));
  }

  // Run the firmware for `ms`, and pass on its pixels, sound and saves.
  async step(ms) {
    try {
      const gamepadPrompt = this.gamepads.poll();
      this.pushes = 0;
      const report = JSON.parse(await this.sandbox.call('advance', ms));
      // A move is saved before it is shown, as on the Pico.
      if (report.saves && !this.saves.store(report.saves)) return this.yieldToOtherTab();
      if (report.pixels) this.screen.show(report.pixels, report.contrast);
      this.speaker.play(report.hertz, document.hidden ? 0 : report.duty);
      showMessage(
        report.asleep ? 'asleep' : (gamepadPrompt ?? (this.saves.unstored && 'notSaved')),
      );
      this.canvas.ariaBusy = !report.waiting || this.pushes > 0;
    } catch (error) {
      this.fail(error);
    }
  }

  fail(error) {
    console.error(error);
    this.switchOff('stopped');
  }
}

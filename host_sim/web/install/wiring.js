// Reads and edits wiring files. The rules are the firmware's own, which wiring_check.py runs.
// A wiring is that module's result, with the `file` itself, which has one letter for each byte.
import { fromLatin1, toHex } from './bytes.js';
import { inBoth, listed } from './language.js';
import { Sandbox } from './sandbox.js';
import { within } from './timing.js';

const CHECK_MS = 5000; // a wiring file is a program, which may never end

// The settings that are pins, in the order in which they are shown: the kind of part, and its name
const PARTS = {
  SDA: ['display', 'Display SDA', '画面のSDA'],
  SCL: ['display', 'Display SCL', '画面のSCL'],
  SCK: ['display', 'Display SCK', '画面のSCK'],
  MOSI: ['display', 'Display MOSI', '画面のMOSI'],
  DC: ['display', 'Display DC', '画面のDC'],
  CS: ['display', 'Display CS', '画面のCS'],
  RESET: ['display', 'Display RES', '画面のRES'],
  BACKLIGHT: ['display', 'Backlight', 'バックライト'],
  UP: ['button', 'Up', '上ボタン'],
  DOWN: ['button', 'Down', '下ボタン'],
  LEFT: ['button', 'Left', '左ボタン'],
  RIGHT: ['button', 'Right', '右ボタン'],
  A: ['button', 'A', 'Aボタン'],
  B: ['button', 'B', 'Bボタン'],
  STICK_X: ['stick', 'Stick X', 'スティックX'],
  STICK_Y: ['stick', 'Stick Y', 'スティックY'],
  STICK_PRESS: ['button', 'Stick press', 'スティック押下'],
  PIEZO: ['piezo', 'Piezo', 'ブザー'],
  PIEZO_ENABLE: ['piezo', 'Speaker enable', 'アンプ有効'],
  LINK_TX: ['link', 'Link TX', '通信のTX'],
  LINK_RX: ['link', 'Link RX', '通信のRX'],
  VBUS: ['power', 'USB sense', 'USB検出'],
  VSYS: ['power', 'Battery sense', '電池電圧'],
};
export const NONE = ['None', 'なし'];

export const kindOf = (name) => PARTS[name]?.[0] ?? 'other';

export const labelOf = (name) =>
  PARTS[name]?.slice(1) ??
  (name === 'CONTROLLER' ? ['Display chip', '画面のチップ'] : [name, name]);

// Return the names of a wiring's pin settings, whether or not they have a pin.
export const pinNames = ({ pins }) =>
  [...new Set([...Object.keys(PARTS), ...Object.keys(pins)])].filter((name) => name in pins);

// Return the names of the settings that have this pin.
export const holdersOf = (wiring, pin) =>
  pinNames(wiring).filter((name) => wiring.values[name] === pin);

// Return the words that pass on the firmware's own message about a wiring.
export const unusable = ({ mistake }) => [
  `The wiring file cannot be used: ${mistake}`,
  `配線ファイルを使えません：${mistake}`,
];

// Return the words for each thing that is wrong with a wiring.
export function problemsOf(wiring) {
  const problems = [];
  for (const name of pinNames(wiring)) {
    const pin = wiring.values[name];
    const label = labelOf(name);
    const { allowed, isNeeded } = wiring.pins[name];
    const holders = holdersOf(wiring, pin);
    const others = listed(holders.map(labelOf));
    const usable = listed(allowed.map((n) => [`GP${n}`, `GP${n}`]));
    if (pin === undefined) {
      if (isNeeded)
        problems.push([`${label[0]} needs a pin.`, `${label[1]}のピンを選んでください。`]);
    } else if (!allowed.includes(pin)) {
      problems.push([
        `${label[0]} cannot be on GP${pin} in this wiring. It can be on ${usable[0]}.`,
        `この配線では、${label[1]}にGP${pin}は使えません。使えるのは${usable[1]}です。`,
      ]);
    } else if (holders.length > 1 && holders[0] === name) {
      problems.push([
        `GP${pin} has more than one use: ${others[0]}. Give one of them another pin, or None.`,
        `GP${pin}が重なっています：${others[1]}。どちらかを別のピンか「なし」にしてください。`,
      ]);
    }
  }
  return problems.length || !wiring.mistake ? problems : [unusable(wiring)];
}

// Return the words for each setting that differs between two wirings.
export function differences(before, after) {
  const shown = ({ values }, name) => {
    if (!(name in values)) return NONE;
    if (name === 'ADDRESS') return inBoth(() => `0x${values[name].toString(16).toUpperCase()}`);
    return inBoth(() => `${name in before.pins || name in after.pins ? 'GP' : ''}${values[name]}`);
  };
  const others = Object.keys({ ...before.values, ...after.values }).sort();
  const names = new Set(['CONTROLLER', 'BUS', ...Object.keys(PARTS), ...others]);
  return [...names]
    .filter((name) => before.values[name] !== after.values[name] && !name.startsWith('_'))
    .map((name) =>
      inBoth((n) => `${labelOf(name)[n]}: ${shown(before, name)[n]} → ${shown(after, name)[n]}`),
    );
}

// Runs the firmware's checks in a sandbox, since a game on the console could have written the file.
export class WiringChecker {
  // `firmware` is as from `loadFirmware`.
  constructor({ files, helpers }) {
    this.files = new Map([...files, ...helpers]);
  }

  async open() {
    const sandbox = new Sandbox();
    await sandbox.start(this.files, 'host_sim.web.on_micropython.wiring_check');
    return sandbox;
  }

  // Resolve to the wiring in a file.
  async read(file) {
    const sandbox = await (this.opening ??= this.open());
    try {
      return {
        ...JSON.parse(await within(CHECK_MS, sandbox.call('check', toHex(fromLatin1(file))))),
        file,
      };
    } catch (error) {
      sandbox.close();
      this.opening = null;
      return { values: {}, pins: {}, choices: {}, mistake: error.message, file };
    }
  }

  // Resolve to a wiring with one setting changed, or with `undefined` unset. The rest of its file
  // stays as it is, with the comments and the settings that the page does not show.
  async changed({ file }, name, value) {
    const line = `${name} = ${JSON.stringify(value) ?? 'None'}`;
    const plainLine = new RegExp(`^(# ${name} = None|${name} *= *[\\w"']+)(?= *(#|$))`, 'gim');
    const wiring = await this.read(file.replace(plainLine, line));
    return wiring.values[name] === value ? wiring : this.read(`${file}\n${line}\n`);
  }
}

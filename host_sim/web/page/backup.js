// The backup file: all of a console's saves in one. docs/developing/save-format.md has its format.
// Here `saves` are [path, base64] pairs, and a `place` is 'board' or 'browser'.
import { crc32, fromBase64, toBase64 } from './bytes.js';
import { Problem, translated } from './language.js';

const [FORMAT, VERSION] = ['tefuda-saves', 1];
const MAX_FILE_BYTES = 256 * 1024;
const SAVE_PATH = /^tefuda-saves\/[\w+-]{1,100}\.(0|1|old)$/;
// The frame of one save
const [VERSION_AT, SERIAL_AT, DATA_AT, CRC_BYTES, MAX_SAVE_BYTES] = [2, 3, 7, 4, 1024];
// Where each version of the settings has flip, panel and the stick's correction
const HARDWARE_SETTINGS = { 1: [4, 5], 2: [4, 5, 6] };

const NOTHING = ['There are no saves yet.', 'セーブはまだありません。'];
const TOO_LARGE = [
  'That file is over 256 KB, so it is not a backup of Tefuda’s saves. Nothing was changed.',
  '256 KBを超えるファイルは、Tefudaのセーブではありません。何も変更していません。',
];
const FOREIGN = [
  'That file is not a backup of Tefuda’s saves. Nothing was changed.',
  'このファイルはTefudaのセーブではありません。何も変更していません。',
];
const TOO_NEW = [
  'That backup is from a newer Tefuda. Nothing was changed.',
  'このファイルは、より新しいTefudaのものです。何も変更していません。',
];
const DAMAGED = [
  'That backup is damaged. Nothing was changed.',
  'このファイルは壊れています。何も変更していません。',
];
const REPLACE = [
  'Replace every match, statistic and setting with those in this file?',
  '対局・成績・設定のすべてを、このファイルの内容で置きかえますか？',
];

const view = (bytes) => new DataView(bytes.buffer);
const isSettings = ([path]) => /\/settings\.[01]$/.test(path);
const isStick = ([path]) => path.includes('/settings+stick.');
const checksum = (place, saves) =>
  crc32(new TextEncoder().encode([place, ...saves.toSorted()].join()));

// Return whether a pair is a save that the firmware would accept as undamaged.
function isWhole([path, data]) {
  try {
    const bytes = fromBase64(data);
    const end = bytes.length - CRC_BYTES;
    const fits = SAVE_PATH.test(path) && end >= DATA_AT && bytes.length <= MAX_SAVE_BYTES;
    if (!fits || !atob(data).startsWith('TF')) return false;
    return view(bytes).getUint32(end, true) === crc32(bytes.slice(0, end));
  } catch {
    return false; // not base64
  }
}

// Have the browser download some text as a file.
export function download(name, text) {
  const href = URL.createObjectURL(new Blob([text], { type: 'application/octet-stream' }));
  Object.assign(document.createElement('a'), { href, download: name }).click();
}

// Download the saves as one file. The crash log, and any damaged copy, are left out.
export function downloadBackup(saves, place) {
  const whole = saves.filter(isWhole);
  if (!whole.length) throw new Problem(NOTHING);
  const contents = { from: place, files: Object.fromEntries(whole), crc32: checksum(place, whole) };
  const backup = { format: FORMAT, version: VERSION, ...contents };
  download('tefuda-saves.json', JSON.stringify(backup, null, 1));
}

// Return a file's backup as { place, saves }, or throw a Problem.
async function readBackup(file) {
  if (file.size > MAX_FILE_BYTES) throw new Problem(TOO_LARGE);
  const text = await file.text();
  let backup;
  try {
    backup = JSON.parse(text);
  } catch {
    throw new Problem(text.includes(`"${FORMAT}"`) ? DAMAGED : FOREIGN);
  }
  if (backup?.format !== FORMAT) throw new Problem(FOREIGN);
  if (backup.version > VERSION) throw new Problem(TOO_NEW);
  const [place, saves] = [backup.from, Object.entries(backup.files ?? {})];
  const isSound = backup.version === VERSION && saves.length && saves.every(isWhole);
  if (!isSound || backup.crc32 !== checksum(place, saves)) throw new Problem(DAMAGED);
  return { place, saves };
}

// Ask the user for a backup file, and resolve to its backup, or to null if they cancel.
export async function chooseBackup() {
  const input = Object.assign(document.createElement('input'), { type: 'file' });
  await new Promise((resolve) => {
    input.onchange = input.oncancel = resolve;
    input.click();
  });
  return input.files.length ? readBackup(input.files[0]) : null;
}

export const confirmRestore = () => confirm(translated(REPLACE));

// Return the saves to write in restoring a backup to a place that has the saves `present`.
// Between a board and a browser, the stick's calibration and the settings that describe the
// hardware do not move.
export function savesToRestore(backup, place, present) {
  if (backup.place === place) return backup.saves;
  const copies = present.filter(isSettings).filter(isWhole).map(([, data]) => fromBase64(data));
  const serial = (bytes) => view(bytes).getUint32(SERIAL_AT, true);
  const [latest] = copies.sort((one, other) => serial(other) - serial(one));
  const moved = backup.saves.filter((save) => !isStick(save)).map(([path, data]) => {
    if (!isSettings([path])) return [path, data];
    const bytes = fromBase64(data);
    for (const setting of HARDWARE_SETTINGS[bytes[VERSION_AT]] ?? []) {
      const isPresent = HARDWARE_SETTINGS[latest?.[VERSION_AT]]?.includes(setting);
      bytes[DATA_AT + setting] = isPresent ? latest[DATA_AT + setting] : 0;
    }
    const end = bytes.length - CRC_BYTES;
    view(bytes).setUint32(end, crc32(bytes.slice(0, end)), true);
    return [path, toBase64(bytes)];
  });
  return [...moved, ...present.filter(isStick)];
}

// Reads and writes the firmware's save files. docs/developing/save-format.md has their format.
// Here `saves` are [path, base64] pairs, and a save's name is its file's without ".0" or ".1".
import { crc32, fromBase64, toBase64, fromText, viewOf } from './bytes.js';
import { GAME_SAVE, RELEASE, SAVE_FILE, SETTING } from './facts.js';
import { inBoth } from './language.js';

export const [SAVES_FOLDER, SETTINGS, STICK] = ['tefuda-saves', 'settings', 'settings+stick'];
export const SAVE_PATH = /^tefuda-saves\/[\w+-]{1,100}\.(0|1|old)$/;

const { HEADER_BYTES, CRC_BYTES, LARGEST } = SAVE_FILE;
const [MAGIC, VERSION_AT, SERIAL_AT] = ['TF', 2, 3];
const TITLES = new Map([
  [SETTINGS, ['Settings', '設定']],
  [STICK, ['The stick’s calibration', 'スティックの調整']],
]);

export const nameOf = ([path]) => path.slice(SAVES_FOLDER.length + 1).replace(/\.[01]$/, '');

// Return a save as { version, serial, data }, or null if the firmware would find it damaged.
export function parseSave([path, base64]) {
  try {
    const bytes = fromBase64(base64);
    const [view, end] = [viewOf(bytes), bytes.length - CRC_BYTES];
    const fits = SAVE_PATH.test(path) && end >= HEADER_BYTES && bytes.length <= LARGEST;
    if (!fits || !atob(base64).startsWith(MAGIC)) return null;
    if (view.getUint32(end, true) !== crc32(bytes.subarray(0, end))) return null;
    const [version, serial] = [bytes[VERSION_AT], view.getUint32(SERIAL_AT, true)];
    return { version, serial, data: bytes.slice(HEADER_BYTES, end) };
  } catch {
    return null; // not base64
  }
}

// Return the copy of a save that the firmware would load, or undefined if there is none.
export function latest(saves, name) {
  const copies = saves
    .filter((save) => nameOf(save) === name)
    .map(parseSave)
    .filter(Boolean);
  return copies.sort((one, other) => other.serial - one.serial)[0];
}

// Return whether a firmware that reads these `formats` would find a save too new.
export function isTooNew(save, formats) {
  const name = nameOf(save);
  const kind =
    new Map([
      [SETTINGS, 'settings'],
      [STICK, 'stick'],
    ]).get(name) ?? (name.endsWith('+link') ? 'link' : 'game');
  return parseSave(save).version > formats[kind];
}

// Return the settings' bytes in the present format. Format 1 lacks the stick's correction.
export function settingsIn({ version, data }) {
  return version === 1 ? [...data].toSpliced(SETTING.STICK, 0, 0) : [...data];
}

// Return the [path, base64] pair that gives these settings to a console with the saves `present`.
// A console that lacks the copy ".1" is yet to calibrate its stick, so it gets the copy ".0".
export function settingsSave(data, present) {
  const serial = present.some(([path]) => path.endsWith(`/${SETTINGS}.1`)) ? 1 : 2;
  const bytes = new Uint8Array(HEADER_BYTES + data.length + CRC_BYTES);
  const [view, end] = [viewOf(bytes), bytes.length - CRC_BYTES];
  bytes.set([...fromText(MAGIC), RELEASE.saves.settings]);
  bytes.set(data, HEADER_BYTES);
  view.setUint32(SERIAL_AT, serial, true);
  view.setUint32(end, crc32(bytes.subarray(0, end)), true);
  return [`${SAVES_FOLDER}/${SETTINGS}.${serial % 2}`, toBase64(bytes)];
}

// Return the words that people know a save by. `games` have the titles.
export function titleOf(name, games) {
  const [, saveName, isLinked, isOld] = name.match(/^(.*?)(\+link)?(\.old)?$/s);
  const title = games.find((game) => game.saveName === saveName)?.title ?? [saveName, saveName];
  const notes = [
    isLinked && [' by link', 'の通信対戦'],
    isOld && [' before it changed', 'の変更前のセーブ'],
  ];
  return (
    TITLES.get(name) ?? inBoth((n) => title[n] + notes.map((note) => note?.[n] ?? '').join(''))
  );
}

// Return the words for a save's title and what it holds, such as "UNO (3 played, and a match)".
export function describeSave(saves, name, games) {
  const [title, data] = [titleOf(name, games), latest(saves, name)?.data];
  if (!data) return [`${title[0]} (damaged)`, `${title[1]}（破損）`];
  if (TITLES.has(name) || data.length < GAME_SAVE.OPTIONS + 4) return title;
  const played = viewOf(data).getUint32(GAME_SAVE.OPTIONS, true); // the first statistic
  const match = data.length > GAME_SAVE.SLOTS ? [', and a saved match', '、対局あり'] : ['', ''];
  return [
    `${title[0]} (${played} played${match[0]})`,
    `${title[1]}（${played}回プレイ${match[1]}）`,
  ];
}

// Return the name of each save, with the games first. A file that is no save is left out.
export function namesIn(saves) {
  const names = new Set(saves.filter(([path]) => SAVE_PATH.test(path)).map(nameOf));
  return [...names].sort().sort((one, other) => TITLES.has(one) - TITLES.has(other));
}

// Works out what restoring a backup does to a console, and asks the user about it.
// backup.js says what a console and a backup are.
import { day, shortId, tooNew } from './backup.js';
import { ask } from './elements.js';
import { SETTING } from './facts.js';
import {
  describeSave,
  isTooNew,
  latest,
  nameOf,
  namesIn,
  SAVE_PATH,
  SETTINGS,
  settingsIn,
  settingsSave,
  STICK,
} from './save-files.js';

const HARDWARE_SETTINGS = [SETTING.FLIP, SETTING.PANEL, SETTING.STICK];
const HARDWARE_STAYS = [
  'Flip screen, Panel and a stick’s calibration stay as they are.',
  '「さかさま」「パネル」とスティックの調整は変わりません。',
];

export const RESTORED = ['The saves are restored.', 'セーブを復元しました。'];
export const UNDONE = ['The saves are back as they were before.', 'セーブを復元の前に戻しました。'];

// All browsers count as one console, since they have no hardware to differ in.
const isSameConsole = (backup, target) =>
  backup.place === target.place && (target.place === 'browser' || backup.id === target.id);

// Return a backup's saves, but with the target's own settings for its hardware.
function forOtherConsole(backup, target) {
  const [theirs, ours] = [backup, target].map(({ saves }) => latest(saves, SETTINGS));
  const kept = theirs ? [STICK] : [STICK, SETTINGS];
  const saves = [
    ...backup.saves.filter((save) => ![STICK, SETTINGS].includes(nameOf(save))),
    ...target.saves.filter((save) => kept.includes(nameOf(save))),
  ];
  if (!theirs) return saves;
  const [data, own] = [settingsIn(theirs), ours ? settingsIn(ours) : []];
  for (const setting of HARDWARE_SETTINGS) data[setting] = own[setting] ?? 0;
  return [...saves, settingsSave(data, target.saves)];
}

// Return the words for each save that would be lost, replaced or added.
function changes({ saves: before, games }, after) {
  const lines = { lost: [], replaced: [], added: [] };
  for (const name of namesIn([...before, ...after])) {
    const [now, then] = [before, after].map((saves) => describeSave(saves, name, games));
    if (String(latest(before, name)?.data) === String(latest(after, name)?.data)) continue;
    if (!latest(after, name)) lines.lost.push([`Lost: ${now[0]}`, `消えます：${now[1]}`]);
    else if (!latest(before, name)) lines.added.push([`Added: ${then[0]}`, `増えます：${then[1]}`]);
    else if (now[0] === then[0])
      lines.replaced.push([`Replaced: ${now[0]}`, `置きかわります：${now[1]}`]);
    else
      lines.replaced.push([
        `Replaced: ${now[0]} → ${then[0]}`,
        `置きかわります：${now[1]} → ${then[1]}`,
      ]);
  }
  return Object.values(lines).flat();
}

function question({ place, id, date }) {
  const board = id ? [`console ${shortId(id)}`, `本体${shortId(id)}`] : ['a console', '本体'];
  const source = place === 'browser' ? ['a browser', 'ブラウザ'] : board;
  const when = date ? [` on ${day(date)}`, `${day(date)}に`] : ['', ''];
  return [
    `Restore the saves that were taken from ${source[0]}${when[0]}?`,
    `${when[1]}${source[1]}から保存したセーブを復元しますか？`,
  ];
}

// Throw a Problem if a firmware that reads these `formats` cannot use a backup.
export function requireReadable(backup, formats) {
  if (backup.saves.some((save) => isTooNew(save, formats))) throw tooNew();
}

// Show what restoring would change. Resolve to the saves to write, or to null if the user cancels.
export async function confirmRestore(backup, target) {
  const isSame = isSameConsole(backup, target);
  const saves = isSame ? backup.saves : forOtherConsole(backup, target);
  const details = changes(target, saves);
  if (!details.length) details.push(['No save would change.', '変わるセーブはありません。']);
  if (!isSame) details.push(HARDWARE_STAYS);
  return (await ask(question(backup), details, ['Restore', '復元する'])) ? saves : null;
}

// Resolve to the saves that undo a restore, which turned `before` into `after`, or to null if the
// user cancels. They are asked only if the console has been played since.
export async function confirmUndo({ before, after }, target) {
  const saves = before.filter(([path]) => SAVE_PATH.test(path));
  if (!changes(target, after).length) return saves;
  const words = [
    'The console has been played since the restore. Undo it all the same?',
    '復元のあとに遊んだ記録があります。それでも元に戻しますか？',
  ];
  return (await ask(words, changes(target, saves), ['Undo', '元に戻す'])) ? saves : null;
}

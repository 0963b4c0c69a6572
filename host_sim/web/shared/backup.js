// The backup file: all of a console's saves in one. docs/developing/save-format.md has its format.
// A console, or a backup of one, is { place, id, saves }: `place` is 'board' or 'browser', `id` is
// a board's serial number, and `saves` are [path, base64] pairs. A console also has `games`, which
// have the saves' titles.
import { crc32, fromText } from './bytes.js';
import { download } from './files.js';
import { unchanged } from './language.js';
import { latest, namesIn, parseSave, titleOf } from './save-files.js';

const [FORMAT, VERSION] = ['tefuda-saves', 1];
const MAX_FILE_BYTES = 256 * 1024;

const tooLarge = () =>
  unchanged(
    'That file is over 256 KB, so it is not a backup of Tefuda’s saves.',
    '256 KBを超えるファイルは、Tefudaのセーブではありません。',
  );
const foreign = () =>
  unchanged(
    'That file is not a backup of Tefuda’s saves.',
    'このファイルはTefudaのセーブではありません。',
  );
const damaged = () => unchanged('That backup is damaged.', 'このファイルは壊れています。');
export const tooNew = () =>
  unchanged(
    'That backup is from a newer Tefuda, so this one cannot read its saves. Upgrade first.',
    'このファイルは、より新しいTefudaのものなので読めません。先に更新してください。',
  );

const checksum = (place, saves) => crc32(fromText([place, ...saves.toSorted()].join()));

// Return the end of a board's serial number, which is enough to tell one's own consoles apart.
export const shortId = (id) => id.slice(-4);

// Return a date as 2027-01-31, in the user's time zone.
export function day(date) {
  return new Date(date - date.getTimezoneOffset() * 60_000).toISOString().slice(0, 10);
}

// Return the words that say which saves a backup leaves out, because they are damaged.
function leftOut(saves, games) {
  return namesIn(saves.filter((save) => !parseSave(save))).map((name) => {
    const [english, japanese] = titleOf(name, games);
    return latest(saves, name)
      ? [
          `One of the two copies of “${english}” is damaged. The file has the other, which may be a move behind.`,
          `「${japanese}」のセーブは、2つのうち1つが壊れています。ファイルにはもう1つ（1手前の場合があります）が入っています。`,
        ]
      : [
          `The save of “${english}” is damaged, and is left out.`,
          `「${japanese}」のセーブは壊れているため、入っていません。`,
        ];
  });
}

// Download a console's saves as one file, and return the messages to show.
export function downloadBackup({ place, id, saves, games }) {
  const [whole, now] = [saves.filter(parseSave), new Date()];
  const warnings = leftOut(saves, games);
  if (!whole.length)
    return warnings.length ? warnings : [['There are no saves yet.', 'セーブはまだありません。']];
  const backup = {
    format: FORMAT,
    version: VERSION,
    date: now.toISOString(),
    from: place,
    console: id,
    files: Object.fromEntries(whole),
    crc32: checksum(place, whole),
  };
  const name = `${FORMAT}-${id ? `console-${shortId(id)}` : place}-${day(now)}.json`;
  download(name, JSON.stringify(backup, null, 1));
  return [
    [`The saves are downloaded as ${name}.`, `セーブを${name}としてダウンロードしました。`],
    ...warnings,
  ];
}

// Return a file's backup, with its `date`, or throw a Problem. Release 1.2 wrote no date or id.
export async function readBackup(file) {
  if (file.size > MAX_FILE_BYTES) throw tooLarge();
  const text = await file.text();
  let backup;
  try {
    backup = JSON.parse(text);
  } catch {
    throw text.includes(`"${FORMAT}"`) ? damaged() : foreign();
  }
  if (backup?.format !== FORMAT) throw foreign();
  if (backup.version > VERSION) throw tooNew();
  const [place, saves] = [backup.from, Object.entries(backup.files ?? {})];
  const isSound = backup.version === VERSION && saves.length && saves.every(parseSave);
  if (!isSound || backup.crc32 !== checksum(place, saves)) throw damaged();
  const time = Date.parse(backup.date);
  return { place, id: String(backup.console ?? ''), saves, date: time ? new Date(time) : null };
}

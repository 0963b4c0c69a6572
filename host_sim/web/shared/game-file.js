// Reads game files without running them, and asks the questions about adding and removing one.
// docs/developing/file-formats.md has the format. A game is { name, saveName, title, path, bytes }.
import { crc32, toText, viewOf } from './bytes.js';
import { ask } from './elements.js';
import { BUILT_IN_GAMES, GAME_FILE, RELEASE } from './facts.js';
import { inBoth, Problem, unchanged } from './language.js';

export const GAMES_FOLDER = 'tefuda-games';

// The header before each entry of a ZIP file
const [SIGNATURE, CRC_AT, SIZE_AT, NAME_LENGTH_AT, HEADER_BYTES] = [0x04034b50, 14, 18, 26, 30];
const ABOUT = /^(\d+):((?!settings:)[a-z0-9-]+):(\2(?:\+outside)?)(:|$)/; // kit, name, save's name
const TITLE_LETTERS = 40;

const REFUSALS = {
  tooLarge: [
    `is over ${GAME_FILE.MAX_BYTES / 1024} KB, so it is not a game file.`,
    `は${GAME_FILE.MAX_BYTES / 1024} KBを超えているため、ゲームファイルではありません。`,
  ],
  notAGame: [
    'is not a game file. Those end in .tefuda, and “tefuda package” makes them.',
    'はゲームファイルではありません。ゲームファイル（.tefuda）は「tefuda package」で作ります。',
  ],
  damaged: ['is damaged. Get another copy of it.', 'は壊れています。もう一度入手してください。'],
  tooNew: ['needs a newer Tefuda.', 'には、より新しいTefudaが必要です。'],
};

function refusal(fileName, reason) {
  const [english, japanese] = REFUSALS[reason];
  return unchanged(`“${fileName}” ${english}`, `「${fileName}」${japanese}`);
}

export const tooManyGames = () =>
  new Problem([
    `A console holds at most ${GAME_FILE.MAX_FILES} added games. Remove one first.`,
    `追加できるゲームは${GAME_FILE.MAX_FILES}個までです。先にどれかを削除してください。`,
  ]);

// Return a Map of a ZIP file's entries, as far as the first that is damaged.
function entriesOf(bytes) {
  const [view, entries] = [viewOf(bytes), new Map()];
  for (let at = 0; at + HEADER_BYTES <= bytes.length && view.getUint32(at, true) === SIGNATURE;) {
    const start = at + HEADER_BYTES + view.getUint16(at + NAME_LENGTH_AT, true);
    const data = bytes.subarray(start, start + view.getUint32(at + SIZE_AT, true));
    if (crc32(data) !== view.getUint32(at + CRC_AT, true)) break;
    entries.set(toText(bytes.subarray(at + HEADER_BYTES, start)), data);
    at = start + data.length;
  }
  return entries;
}

// Return { name, saveName, kit, title } from a file's entries `about` and `title`, or null if they
// are not a game's. Without a title, a game goes by its name.
export function describeGame(about, title) {
  const [, kit, name, saveName] = toText(about).match(ABOUT) ?? [];
  if (!name) return null;
  const lines = toText(title)
    .split('\n')
    .map((line) => line.slice(0, TITLE_LETTERS).trim());
  return { name, saveName, kit: Number(kit), title: inBoth((n) => lines[n] || lines[0] || name) };
}

// Return the game in a file's bytes, or throw a Problem. `kit` is the version that must play it.
export function parseGame(fileName, bytes, kit = RELEASE.kit) {
  const firstName = toText(bytes.subarray(HEADER_BYTES, HEADER_BYTES + 'index'.length));
  if (bytes.length && firstName !== 'index') throw refusal(fileName, 'notAGame');
  const entries = entriesOf(bytes);
  if (entries.has('games.list')) throw refusal(fileName, 'notAGame'); // it is the firmware
  if (!entries.has('about')) throw refusal(fileName, 'damaged'); // that is the last entry
  if (parseInt(toText(entries.get('about')), 10) > kit) throw refusal(fileName, 'tooNew');
  const game = describeGame(entries.get('about'), entries.get('title'));
  if (!game) throw refusal(fileName, 'notAGame');
  return { ...game, path: `${GAMES_FOLDER}/${game.name}.tefuda`, bytes };
}

// The same as `parseGame`, for a File from the user.
export async function readGame(file, kit) {
  if (file.size > GAME_FILE.MAX_BYTES) throw refusal(file.name, 'tooLarge');
  return parseGame(file.name, new Uint8Array(await file.arrayBuffer()), kit);
}

// Resolve to whether a game may be added to the games `present`. Ask if it would replace one.
export async function mayAdd({ name, title }, present) {
  const added = present.find((game) => game.name === name);
  const other = added ?? BUILT_IN_GAMES.find((game) => game.name === name);
  if (!other) return true;
  const detail = added
    ? [
        `Both are named “${name}”, so the new one takes over the save.`,
        `どちらも名前が「${name}」なので、新しいほうがセーブを引きつぎます。`,
      ]
    : [
        'The built-in game comes back, with its save, when you remove this one.',
        'このゲームを削除すると、内蔵のゲームがセーブとともに元に戻ります。',
      ];
  const question = [
    `Replace “${other.title[0]}” with this “${title[0]}”?`,
    `「${other.title[1]}」を、この「${title[1]}」で置きかえますか？`,
  ];
  return ask(question, [detail], ['Replace', '置きかえる']);
}

export const REMOVE = ['Remove', '削除'];

export const mayRemove = ({ title }) =>
  ask(
    [`Remove “${title[0]}”?`, `「${title[1]}」を削除しますか？`],
    [
      [
        'Its save stays. To play it again, you will need its file.',
        'セーブは残ります。もう一度遊ぶには、ゲームファイルが必要です。',
      ],
    ],
    REMOVE,
  );

export const removed = ({ title }) => [
  `“${title[0]}” is removed.`,
  `「${title[1]}」を削除しました。`,
];

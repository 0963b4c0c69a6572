// The player page: starts the console, and makes the buttons under it work.
import { downloadBackup, readBackup } from './backup.js';
import { Console } from './console.js';
import { byId, itemWithButton } from './elements.js';
import { BUILT_IN_GAMES, GAME_FILE, RELEASE } from './facts.js';
import { chooseWith, onDrop } from './files.js';
import { loadFirmware } from './firmware.js';
import { mayAdd, mayRemove, readGame, REMOVE, removed, tooManyGames } from './game-file.js';
import { languageSwitch } from './language.js';
import { showMessage, showNotes } from './messages.js';
import { storeOfflineCopy } from './offline.js';
import { forgetGame, keepGame, openedGames } from './opened-games.js';
import { confirmRestore, confirmUndo, requireReadable, RESTORED, UNDONE } from './restore.js';

const NO_STORAGE = [
  'This browser is not letting Tefuda use its storage. Nothing was changed.',
  'このブラウザでは保存領域を使えません。何も変更していません。',
];

let handheld; // the Console
let lastRestore; // { before, after }, until it is undone

// Return a listener that does `action`, and shows the notes that it resolves to, or its problem.
function reporting(action) {
  return async (...args) => {
    const focused = document.activeElement;
    showNotes([]);
    try {
      showNotes((await action(...args)) ?? []);
    } catch (error) {
      const unexpected = [`That failed: ${error.message}`, `失敗しました：${error.message}`];
      showNotes([error.words ?? (error instanceof DOMException ? NO_STORAGE : unexpected)]);
    }
    if (!focused.isConnected || focused.hidden) byId('notes').focus();
  };
}

async function listOpenedGames() {
  const games = await openedGames();
  const item = (game) =>
    itemWithButton(
      game.title,
      REMOVE,
      reporting(() => removeGame(game)),
    );
  byId('opened')
    .querySelector('ul')
    .replaceChildren(...games.map(item));
  byId('opened').hidden = !games.length;
}

async function openGames(files) {
  const notes = [];
  for (const game of await Promise.all(files.map((file) => readGame(file)))) {
    const present = await handheld.addedGames();
    const others = present.filter(({ name }) => name !== game.name);
    if (others.length >= GAME_FILE.MAX_FILES) throw tooManyGames();
    if (!(await mayAdd(game, present))) continue;
    await keepGame(game);
    await listOpenedGames();
    await handheld.switchOn({ takeOver: true, pointAt: game.name });
    notes.push([
      `“${game.title[0]}” is now in the list of games. This browser keeps it.`,
      `「${game.title[1]}」をゲームの一覧に追加しました。このブラウザに保存されます。`,
    ]);
  }
  if (notes.length) scrollTo(0, 0); // where the console is
  return notes;
}

async function removeGame(game) {
  if (!(await mayRemove(game))) return [];
  await forgetGame(game);
  await listOpenedGames();
  await handheld.switchOn({ takeOver: true });
  return [removed(game)];
}

// Return the console as backup.js and restore.js describe one.
async function thisConsole() {
  const games = [...BUILT_IN_GAMES, ...(await handheld.addedGames())];
  return { place: 'browser', saves: handheld.saves.all(), games };
}

async function replaceSaves(saves) {
  handheld.saves.replace(saves);
  await handheld.switchOn({ takeOver: true });
}

async function restore(file) {
  const backup = await readBackup(file);
  requireReadable(backup, RELEASE.saves);
  const after = await confirmRestore(backup, await thisConsole());
  if (!after) return [];
  const before = handheld.saves.all();
  await replaceSaves(after);
  [lastRestore, byId('undo').hidden] = [{ before, after }, false];
  return [RESTORED];
}

async function undo() {
  const saves = await confirmUndo(lastRestore, await thisConsole());
  if (!saves) return [];
  await replaceSaves(saves);
  byId('undo').hidden = true;
  return [UNDONE];
}

// Return whether this is Safari, or any browser of iOS, and not started from the Home Screen.
function deletesUnusedStorage() {
  const isWebKit = /AppleWebKit/.test(navigator.userAgent) && !/Chrome\//.test(navigator.userAgent);
  return isWebKit && !matchMedia('(display-mode: standalone)').matches;
}

async function start() {
  if (typeof WebAssembly !== 'object') return showMessage('noWebAssembly');
  byId('safari').hidden = !deletesUnusedStorage();
  handheld = new Console(await loadFirmware());
  chooseWith(
    byId('open'),
    reporting((file) => openGames([file])),
  );
  onDrop(reporting(openGames));
  chooseWith(byId('restore'), reporting(restore));
  byId('undo').onclick = reporting(undo);
  byId('download').onclick = reporting(async () => downloadBackup(await thisConsole()));
  languageSwitch.addEventListener('click', () => handheld.switchOn({ setLanguage: true }));
  await Promise.all([listOpenedGames(), handheld.switchOn()]);
  storeOfflineCopy();
}

// index.html reports a failure.
export const running = start();

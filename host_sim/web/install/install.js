// The install page: reads the console, and then does what each button asks of it.
import { downloadBackup, readBackup } from './backup.js';
import { withBoard } from './board.js';
import { decoded, fromLatin1, sha256 } from './bytes.js';
import { isNewerThanSite, needsWiring, showConsole } from './console-view.js';
import { ask, byId } from './elements.js';
import { RELEASE, SETTING } from './facts.js';
import { chooseWith, download, fetchOwn, onDrop } from './files.js';
import { loadFirmware } from './firmware.js';
import { offerMicroPython, showCommands, WIRING_FILE } from './first-steps.js';
import { mayAdd, mayRemove, parseGame, readGame, removed } from './game-file.js';
import { MESSAGES, problem, upgradeQuestion } from './install-messages.js';
import { language, setWords } from './language.js';
import { choosePort, whyNoSerial } from './port.js';
import { confirmRestore, confirmUndo, requireReadable, RESTORED, UNDONE } from './restore.js';
import { settingsSave } from './save-files.js';
import { reportUnder, run, showProgress } from './status.js';
import { differences, WiringChecker } from './wiring.js';
import { WiringForm } from './wiring-form.js';

const FIRMWARE_FILE = 'tefuda-firmware.zip';

let bundle; // install.json
let site; // as from `loadFirmware`, with the `digest` of the firmware file and of each game
let checker;
let form;
let shown; // the console that the page shows: see console-view.js
let lastRestore; // { before, after }, until it is undone

const bytesOf = ({ file }) => fromLatin1(file);
const gameFiles = (games) => games.map(({ path, bytes }) => [path, bytes]);
const backedUp = ({ backups }) => Object.entries(backups).map((pair) => MESSAGES.backedUp(...pair));

// Show a console, and start the wiring form from its own pins.
async function show(found) {
  const isOther = found.id !== shown?.id;
  const isRewired = isOther || found.wiring !== shown.wiring;
  const usesDefault = found.release && !found.hasOldCode; // if it has no wiring file
  const file = found.wiring || (usesDefault ? form.presets[0].file : '');
  shown = { ...found, parsedWiring: file ? await checker.read(file) : null };
  showConsole(shown, site, file && form.presetLike(shown.parsedWiring), {
    onAdd: ({ path, bytes }) =>
      run('games', () => addGames([parseGame(path, bytes, shown.release.kit)])),
    onRemove: (game) => run('games', () => removeGame(game)),
  });
  if (isOther) byId('undo').hidden = true;
  if (isRewired) {
    if (file) form.startFrom(shown.parsedWiring);
    else if (found.hasTefuda) form.choose('');
    byId('wiring').open = !file;
  }
}

// Resolve to what `action(board)` does, with the page showing the console as it is before and
// after. Refuse if that is not the console that the user has been looking at and answering about.
function withConsole(action) {
  const identity = (found) =>
    JSON.stringify([found.id, found.firmwareDigest, found.wiring, found.added, found.oldGames]);
  showProgress();
  return withBoard(bundle, showProgress, async (board) => {
    const expected = identity(shown);
    await show(await board.describe());
    if (identity(shown) !== expected) throw problem('changed');
    const result = await action(board);
    if (board.hasWritten) await show(await board.describe());
    return result;
  });
}

async function connect() {
  await choosePort(bundle.vendors);
  showProgress();
  await show(await withBoard(bundle, showProgress, (board) => board.describe()));
  if (!needsWiring(shown)) return [MESSAGES.connected()];
  return [shown.hasTefuda ? MESSAGES.whichBoard() : MESSAGES.blank()];
}

// Return the messages after a change that decides what the console shows when it starts.
function afterInstall(message, board, plan) {
  reportUnder('console');
  byId('next').hidden = false;
  return [message, ...backedUp(plan), ...(board.facts.watchdog ? [MESSAGES.watchdog()] : [])];
}

async function chosenWiring() {
  const wiring = await form.result();
  if (!wiring) throw problem('fixWiring');
  return wiring;
}

// Install on a blank board, with the site's games and in the page's language.
async function install() {
  const games = site.games.filter(({ name }) => !shown.added.some((game) => game.name === name));
  const files = new Map([
    ...site.files,
    ...gameFiles(games),
    [WIRING_FILE, bytesOf(await chosenWiring())],
  ]);
  return withConsole(async (board) => {
    const plan = await board.install(files);
    if (language && !shown.saves.length) {
      const settings = Array(SETTING.SETTINGS).fill(0).with(SETTING.LANGUAGE, language);
      await board.replaceSaves(decoded([settingsSave(settings, shown.saves)]));
    }
    return afterInstall(MESSAGES.installed(), board, plan);
  });
}

// Replace the firmware. No game is touched but one built into an old release, after a question.
async function upgrade() {
  const keepWiring = !needsWiring(shown);
  const wiring = keepWiring ? form.presets[0] : await chosenWiring();
  const { oldGames } = shown;
  const replacing = site.games.filter(({ name }) => oldGames.includes(name));
  const remove = oldGames.filter((name) => !replacing.some((game) => game.name === name));
  const question = upgradeQuestion(isNewerThanSite(shown) && RELEASE.version, replacing, remove);
  if (question && !(await ask(...question))) return [];
  const files = new Map([...site.files, ...gameFiles(replacing), [WIRING_FILE, bytesOf(wiring)]]);
  const message = keepWiring && !oldGames.length ? MESSAGES.upgraded() : MESSAGES.upgradedOld();
  return withConsole(async (board) =>
    afterInstall(message, board, await board.install(files, { keepWiring, remove })),
  );
}

async function rewire() {
  const wiring = await chosenWiring();
  const changes = differences(shown.parsedWiring, wiring);
  if (!changes.length && !shown.parsedWiring.mistake) return [MESSAGES.sameWiring()];
  const question = ['Change the console’s wiring?', '本体の配線を変更しますか？'];
  if (!(await ask(question, changes, ['Change', '変更する']))) return [];
  const files = new Map([[WIRING_FILE, bytesOf(wiring)]]);
  return withConsole(async (board) =>
    afterInstall(MESSAGES.rewired(), board, await board.install(files)),
  );
}

async function addGames(games) {
  const agreed = [];
  for (const game of games) if (await mayAdd(game, shown.added)) agreed.push(game);
  if (!agreed.length) return [];
  const plan = await withConsole((board) => board.install(new Map(gameFiles(agreed))));
  return [...agreed.map(MESSAGES.added), ...backedUp(plan)];
}

function addFiles(files) {
  if (!shown?.release) return run('connect', () => Promise.reject(problem('connectFirst')));
  return run('games', async () =>
    addGames(await Promise.all(files.map((file) => readGame(file, shown.release.kit)))),
  );
}

async function removeGame(game) {
  if (!(await mayRemove(game))) return [];
  await withConsole((board) => board.install(new Map(), { remove: [game.name] }));
  return [removed(game)];
}

// The questions about saves are asked while the console is stopped, so no move can follow them.
async function restore(file) {
  const backup = await readBackup(file);
  requireReadable(backup, shown.release.saves);
  return withConsole(async (board) => {
    const [before, after] = [shown.saves, await confirmRestore(backup, shown)];
    if (!after) return [];
    await board.replaceSaves(decoded(after));
    [lastRestore, byId('undo').hidden] = [{ before, after }, false];
    return [RESTORED];
  });
}

function undo() {
  return withConsole(async (board) => {
    const saves = await confirmUndo(lastRestore, shown);
    if (!saves) return [];
    await board.replaceSaves(decoded(saves));
    byId('undo').hidden = true;
    return [UNDONE];
  });
}

async function start() {
  [bundle, site] = await Promise.all([
    fetchOwn('install.json').then((file) => file.json()),
    loadFirmware(),
  ]);
  checker = new WiringChecker(site);
  for (const preset of bundle.presets) preset.wiring = await checker.read(preset.file);
  form = new WiringForm(checker, bundle.presets, bundle.picoPins, showCommands);
  form.startFrom(bundle.presets[0].wiring);
  offerMicroPython(bundle.presets, (name) => shown?.hasTefuda || form.choose(name));

  const onClick = (id, section, action) => {
    byId(id).onclick = () => run(section, action);
  };
  onClick('connect-button', 'connect', connect);
  onClick('install', 'wiring', () => (shown.hasTefuda ? upgrade() : install()));
  onClick('upgrade', 'console', upgrade);
  onClick('rewire', 'wiring', rewire);
  onClick('download', 'saves', () => withConsole(() => downloadBackup(shown)));
  onClick('undo', 'saves', undo);
  onClick('download-wiring', 'mpremote', async () =>
    download(WIRING_FILE, bytesOf(await chosenWiring())),
  );
  chooseWith(byId('restore'), (file) => run('saves', () => restore(file)));
  chooseWith(byId('add-file'), (file) => addFiles([file]));
  onDrop(addFiles);

  const obstacle = whyNoSerial();
  if (obstacle) setWords(byId('no-serial'), MESSAGES[obstacle]());
  else {
    site.digest = await sha256(site.files.get(FIRMWARE_FILE));
    for (const game of site.games) game.digest = await sha256(game.bytes);
  }
  byId('with-serial').hidden = byId('mpremote').open = byId('wiring').open = Boolean(obstacle);
  document.querySelector('main').hidden = false;
}

// install.html reports a failure.
export const ready = start();

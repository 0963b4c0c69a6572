// Shows what is on the console: its version, wiring, free space, games and saves.
// A console is as from `Board.describe`, with `parsedWiring`, which is as wiring.js describes one.
import { shortId } from './backup.js';
import { byId, itemWithButton, make } from './elements.js';
import { BUILT_IN_GAMES, RELEASE } from './facts.js';
import { REMOVE } from './game-file.js';
import { inBoth, listed, setWords } from './language.js';
import { describeSave, namesIn } from './save-files.js';
import { kindOf, labelOf, pinNames, unusable } from './wiring.js';

// Return whether the user must choose a wiring before Tefuda is installed on a board.
export const needsWiring = ({ parsedWiring, isFrozen }) => !parsedWiring && !isFrozen;

export const isNewerThanSite = ({ release }) =>
  String(release?.version ?? '').localeCompare(RELEASE.version, 'en', { numeric: true }) > 0;

function version(found, siteDigest) {
  const [ours, theirs] = [RELEASE.version, found.release?.version];
  if (found.isFrozen) {
    return [
      `${theirs || '1.2.0 or earlier'}, frozen into its MicroPython. To upgrade it, build that again.`,
      `${theirs || '1.2.0以前'}（MicroPythonに組みこみ）。更新するには、MicroPythonをビルドし直します。`,
    ];
  }
  if (!theirs && found.hasOldCode)
    return [`1.2.0 or earlier. This site has ${ours}.`, `1.2.0以前（このサイトのものは${ours}）`];
  if (!theirs)
    return [
      'Missing or damaged. Upgrade repairs it.',
      '見つからないか、壊れています。「更新」で直ります。',
    ];
  if (found.firmwareDigest === siteDigest)
    return [`${ours}, the same as this site’s`, `${ours}（このサイトと同じ）`];
  if (theirs === ours)
    return [
      `${ours}. This site has another build of it.`,
      `${ours}（このサイトのものは別のビルド）`,
    ];
  return [`${theirs}. This site has ${ours}.`, `${theirs}（このサイトのものは${ours}）`];
}

function wiringName(wiring, preset) {
  if (!wiring)
    return ['Not known, because it has no wiring file', '配線ファイルがないため、不明です'];
  if (wiring.mistake) return unusable(wiring);
  return preset?.title ?? ['Your own', '自分の配線'];
}

function showWiring({ parsedWiring: wiring }, preset) {
  const wired = wiring
    ? pinNames(wiring).filter((name) => name in wiring.values && kindOf(name) !== 'power')
    : [];
  const words = (name) => inBoth((n) => `${labelOf(name)[n]}: GP${wiring.values[name]}`);
  setWords(byId('wiring-name'), wiringName(wiring, preset));
  byId('wiring-pins').replaceChildren(
    ...wired.flatMap((name) => [setWords(make('span'), words(name)), ' ']),
  );
}

function gameLabel({ title, size, isDamaged, kit }, { release }) {
  const kb = `${Math.ceil(size / 1024)} KB`;
  let note = [kb, kb];
  if (isDamaged) note = ['damaged', '破損'];
  else if (kit > release?.kit) note = ['needs a newer Tefuda', '新しいTefudaが必要'];
  return [`${title[0]} (${note[0]})`, `${title[1]}（${note[1]}）`];
}

function showGames(found, siteGames, { onAdd, onRemove }) {
  const canChange = Boolean(found.release);
  const builtIn = listed(
    canChange
      ? BUILT_IN_GAMES.map(({ title }) => title)
      : found.oldGames.map((name) => [name, name]),
  );
  const label = canChange
    ? ['Built in: ', '内蔵：']
    : ['Added to its older Tefuda: ', '古いTefudaに追加されたゲーム：'];
  setWords(
    byId('built-in'),
    inBoth((n) => builtIn[n] && label[n] + builtIn[n]),
  );
  byId('added').replaceChildren(
    ...found.added.map((game) =>
      itemWithButton(gameLabel(game, found), REMOVE, () => onRemove(game)),
    ),
  );
  const offered = siteGames.filter(
    ({ digest }) => !found.added.some((game) => game.digest === digest),
  );
  byId('site-games').hidden = !canChange || !offered.length;
  byId('site-games').lastElementChild.replaceChildren(
    ...offered.map((game) => itemWithButton(game.title, ['Add', '追加'], () => onAdd(game))),
  );
}

function showSaves({ saves, games }) {
  const lines = namesIn(saves).map((name) => describeSave(saves, name, games));
  if (!lines.length) lines.push(['There are none yet.', 'まだありません。']);
  byId('save-list').replaceChildren(...lines.map((words) => make('li', {}, words)));
}

// Make the section on wiring ask for one, or offer to change the one that the console has.
function offerWiring({ parsedWiring, isFrozen, hasTefuda }) {
  const [change, choose] = [
    ['See or change the wiring', '配線を見る・変える'],
    ['Choose the wiring', '配線を選ぶ'],
  ];
  const [upgrade, install] = [
    ['Upgrade with this wiring', 'この配線で更新'],
    ['Install', 'インストール'],
  ];
  setWords(byId('wiring-title'), parsedWiring ? change : choose);
  setWords(byId('install'), hasTefuda ? upgrade : install).hidden = Boolean(parsedWiring);
  byId('rewire').hidden = !parsedWiring;
  byId('wiring').hidden = isFrozen && !parsedWiring;
}

// `site` is { digest, games } of this site's firmware, and `preset` is the one with the console's
// wiring, if any. `listeners` are { onAdd, onRemove }, which are each given a game.
export function showConsole(found, site, preset, listeners) {
  for (const id of ['console', 'games', 'saves']) byId(id).hidden = !found.hasTefuda;
  byId('first-steps').open = false;
  setWords(byId('connect-button'), ['Connect again', '接続し直す']).className = '';
  offerWiring(found);
  if (!found.hasTefuda) return;
  setWords(byId('console-name'), [
    `Your console (${shortId(found.id)})`,
    `あなたの本体（${shortId(found.id)}）`,
  ]);
  setWords(byId('version'), version(found, site.digest));
  byId('micropython-version').textContent = found.micropython;
  byId('free').textContent = `${found.freeKb.toLocaleString('en')} KB`;
  byId('upgrade-offer').hidden = found.isFrozen || needsWiring(found);
  for (const each of document.querySelectorAll('.if-current')) each.hidden = !found.release;
  for (const each of document.querySelectorAll('.if-older')) each.hidden = Boolean(found.release);
  showWiring(found, preset);
  showGames(found, site.games, listeners);
  showSaves(found);
}

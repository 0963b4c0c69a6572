// The install page's messages. Each function returns one in English and in Japanese.
import { tooManyGames } from './game-file.js';
import { Problem } from './language.js';

// `largest` is the user's largest files on the board, each as its name and its KB.
function whatToRemove(kb, largest) {
  const files = largest.map(([name, size]) => `${name} (${size} KB)`).join(', ');
  return files
    ? [`Free ${kb} KB and try again. Remove a game here, or with Thonny or mpremote delete some of: ${files}.`,
      `${kb} KB空けてから、やり直してください。ここでゲームを削除するか、Thonnyかmpremoteで次のどれかを削除します：${files}`]
    : [`It needs ${kb} KB more.`, `あと${kb} KB必要です。`];
}

const joined = (first, second) => [`${first[0]} ${second[0]}`, first[1] + second[1]];

const FIRST_STEP = ['Follow “Put MicroPython on the board” on this page', 'このページの「ボードにMicroPythonを入れる」を行ってください'];
const MPREMOTE = ['or use the mpremote commands at the end of this page.', 'ページの最後にあるmpremoteのコマンドを使ってください。'];

export const MESSAGES = {
  connecting: () => ['Reading the board. Its screen is off meanwhile…', 'ボードを調べています。その間、画面は消えます…'],
  writing: () => ['Writing. Keep the cable in…', '書きこんでいます。ケーブルを抜かないでください…'],
  connected: () => ['Connected. This is what the console has.', '接続しました。本体の内容は次のとおりです。'],
  blank: () => [
    'Connected. This board has MicroPython, but no Tefuda yet. Choose its wiring, and press Install.',
    '接続しました。このボードには、まだTefudaが入っていません。配線を選んで「インストール」を押してください。'],
  whichBoard: () => [
    'Connected. This console has no wiring file, since releases before 1.2 built the wiring in. Which board is this? Choose it below, and then upgrade.',
    '接続しました。1.2より前のTefudaは配線を組みこんでいたため、この本体には配線ファイルがありません。下でボードを選んでから、更新してください。'],
  connectFirst: () => [
    'To add a game, first connect a console that has this site’s Tefuda.',
    'ゲームを追加するには、先にこのサイトのTefudaが入った本体を接続してください。'],
  changed: () => [
    'Nothing was done, because this is another console, or its files have changed. The page now shows what it has. Check that, and try again.',
    '別の本体がつながれたか、ファイルが変わっていたため、何もしていません。表示を今の内容にしたので、確かめてからやり直してください。'],
  installed: () => ['Tefuda is installed.', 'Tefudaをインストールしました。'],
  upgraded: () => [
    'Tefuda is upgraded. Your saves, games and wiring are kept.', 'Tefudaを更新しました。セーブ、ゲーム、配線はそのままです。'],
  upgradedOld: () => ['Tefuda is upgraded. Your saves are kept.', 'Tefudaを更新しました。セーブはそのままです。'],
  rewired: () => ['The wiring is changed.', '配線を変更しました。'],
  sameWiring: () => ['The console has this wiring already.', '本体は、すでにこの配線です。'],
  fixWiring: () => ['First choose a board, and put right any problem that is shown with its pins.', '先にボードを選び、ピンに問題が表示されていれば直してください。'],
  added: ({ title }) => [`“${title[0]}” is added to the console’s list of games.`, `「${title[1]}」を本体のゲームの一覧に追加しました。`],
  backedUp: (path, backup) => [`Your ${path} is kept as ${backup}.`, `${path}は${backup}という名前で残してあります。`],
  watchdog: () => [
    'The board’s boot.py starts a watchdog (machine.WDT), which Tefuda does not feed. Take that out, or the console will keep restarting.',
    'ボードのboot.pyがウォッチドッグ（machine.WDT）を起動しています。その行を消さないと、Tefudaは再起動をくり返します。'],

  // Why the browser cannot reach a board
  noSerial: () => [
    `This browser cannot reach USB serial ports. Open this page in Chrome or Edge on a computer, ${MPREMOTE[0]}`,
    `このブラウザはUSBシリアルポートに対応していません。パソコンのChromeかEdgeで開くか、${MPREMOTE[1]}`],
  noHttps: () => [
    `A browser can reach a board only from an https:// address, or from localhost. Open this page there in Chrome or Edge, ${MPREMOTE[0]}`,
    `ブラウザからボードに接続できるのは、https://かlocalhostのページだけです。ChromeかEdgeでそちらを開くか、${MPREMOTE[1]}`],
  android: () => [
    `On Android, this version of Chrome cannot reach a board on USB: its serial ports are at most Bluetooth ones. Open this page in Chrome or Edge on a computer, ${MPREMOTE[0]}`,
    `AndroidのこのバージョンのChromeは、シリアル接続がBluetoothに限られ、USBのボードには接続できません。パソコンのChromeかEdgeで開くか、${MPREMOTE[1]}`],
  refused: () => [
    'The browser does not allow this page to use serial ports. If the page is inside another, open it in a tab of its own. Otherwise allow “Serial ports” in the site’s settings, or ask whoever manages this computer.',
    'ブラウザが、このページにシリアルポートの使用を許可していません。別のページの中に表示されているときは、新しいタブで開いてください。そうでなければ、サイトの設定で「シリアルポート」を許可するか、パソコンの管理者に相談してください。'],
  noPort: () => [
    'No board was chosen. If the list was empty, check that the board has MicroPython, and use a USB cable that carries data. If a console’s screen is off, press a button to wake it. If no list appeared, allow “Serial ports” in the browser’s settings for this site.',
    'ボードが選ばれていません。一覧が空のときは、MicroPythonが入っていることと、データ通信できるUSBケーブルであることを確かめてください。本体の画面が消えているときは、ボタンを押して起こしてください。一覧そのものが出ないときは、サイトの設定で「シリアルポート」を許可してください。'],
  busy: () => [
    'The port would not open. Close Thonny, or any other program or tab that is using it, and try again. On Linux, the permission may be missing: run “sudo usermod -aG dialout $USER”, and log in again.',
    'ポートを開けません。Thonnyなど、ポートを使っているプログラムやタブを閉じて、やり直してください。Linuxでは権限がないこともあります。「sudo usermod -aG dialout $USER」を実行して、ログインし直してください。'],
  lost: () => [
    'The port was lost as soon as it was opened, and nothing was changed. On Linux, that happens after Thonny or mpremote has used it. Unplug the board, plug it in again, and press Connect.',
    'ポートを開いた直後に接続が切れました。何も変更していません。Linuxでは、Thonnyやmpremoteを使ったあとに起こります。ケーブルをさし直して、「接続」を押してください。'],
  gone: () => [
    'The board is no longer there, and nothing was changed. Plug it in, and press Connect.',
    'ボードが見つかりません。何も変更していません。ケーブルをつないで、「接続」を押してください。'],

  // What is wrong with the board
  noRepl: () => [
    `The board does not answer as MicroPython. If it has Tefuda, plug it in again while you hold A and down. If not: ${FIRST_STEP[0]}.`,
    `ボードがMicroPythonとして応答しません。Tefudaが入っているときは、Aと下を押しながらつなぎ直してください。入っていなければ、${FIRST_STEP[1]}。`],
  circuitPython: () => [
    `The board runs CircuitPython. Copy off any files that you want to keep. ${FIRST_STEP[0]}, which replaces it.`,
    `ボードにはCircuitPythonが入っています。必要なファイルをコピーしてから、${FIRST_STEP[1]}。`],
  tooOld: (version, oldest) => [
    `The board has MicroPython ${version}, and Tefuda needs ${oldest} or later. ${FIRST_STEP[0]}, which keeps the board’s files.`,
    `ボードのMicroPythonは${version}ですが、${oldest}以降が必要です。${FIRST_STEP[1]}。ボードのファイルは消えません。`],
  otherFormat: (version, oldest) => [
    `MicroPython ${version} cannot load this Tefuda’s bytecode. ${FIRST_STEP[0]}, with version ${oldest}.`,
    `MicroPython ${version}では、このTefudaを読みこめません。バージョン${oldest}で、${FIRST_STEP[1]}。`],
  bootPy: () => [
    'The board’s boot.py does not finish, and Tefuda starts only after it. Rename that file with Thonny, and try again.',
    'ボードのboot.pyが終わらないため、Tefudaを起動できません。Thonnyでそのファイルの名前を変えて、やり直してください。'],
  cut: (cause) => [
    `The board stopped answering (${cause}). It still has either the old files or the new, whole. Plug it in again, and try again.`,
    `ボードが応答しなくなりました（${cause}）。古いファイルか新しいファイルのどちらかが、そろって残っています。つなぎ直して、やり直してください。`],

  // The installer's own problems
  full: (kb, largest) => joined(
    ['The board’s flash is full, and is left as it was.', 'ボードのフラッシュがいっぱいです。何も変更していません。'],
    whatToRemove(kb, largest)),
  filled: (kb, largest) => joined(
    ['The board’s flash filled up on the way.', '途中で、ボードのフラッシュがいっぱいになりました。'],
    whatToRemove(kb, largest)),
  tooMany: () => tooManyGames().words,
  inTheWay: (path) => [
    `The board’s ${path} is in the way. Rename it, and try again.`,
    `ボードの${path}があるため、書きこめません。名前を変えて、やり直してください。`],
  unreadable: (path) => [
    `${path} reads back wrongly from the board. Try again.`, `${path}を正しく書きこめませんでした。やり直してください。`],
};

export const problem = (name, ...details) => new Problem(MESSAGES[name](...details));

// Return the arguments of `ask` for an upgrade that would lose something, or else nothing.
// `olderVersion` is the site's, if the console's is newer. The others are the games that were built
// into an old release: those that the site has too, and the names of the rest.
export function upgradeQuestion(olderVersion, replaced, removed) {
  const details = [
    ...(olderVersion ? [[
      `This site has the older version ${olderVersion}, which may not read the console’s saves and games.`,
      `このサイトのバージョン${olderVersion}のほうが古く、本体のセーブやゲームを読めないことがあります。`]] : []),
    ...replaced.map(({ name }) => [
      `The game “${name}” will be replaced by this site’s game of that name.`,
      `ゲーム「${name}」は、このサイトにある同じ名前のゲームに置きかわります。`]),
    ...removed.map((name) => [
      `The game “${name}” will be removed, because it is built into the older Tefuda. Its save stays. To keep the game, cancel, and upgrade with “tefuda flash --games” and its folder.`,
      `ゲーム「${name}」は、古いTefudaに組みこまれているため削除されます。セーブは残ります。残したいときはキャンセルし、「tefuda flash --games」にそのフォルダーを付けて更新してください。`]),
  ];
  const yes = removed.length ? ['Remove and upgrade', '削除して更新'] : ['Replace', '置きかえる'];
  return details.length && [['Replace the console’s Tefuda?', '本体のTefudaを置きかえますか？'], details, yes];
}

// The install page's messages. Each function returns one in English and in Japanese.
import { Problem } from './language.js';

// `largest` is the user's largest files on the board, each as its name and its KB.
function whatToRemove(kb, largest) {
  const files = largest.map(([name, size]) => `${name} (${size} KB)`).join(', ');
  return files
    ? [`Free ${kb} KB and try again. With Thonny or mpremote, delete some of: ${files}.`,
      `${kb} KB空けてから、やり直してください。Thonnyかmpremoteで、次のどれかを削除します：${files}`]
    : [`It needs ${kb} KB more.`, `あと${kb} KB必要です。`];
}

// What an upgrade from release 1.2 or earlier would lose
const oldGame = (game) => [
  `The game ${game} is built into the board’s older Tefuda, and this site does not have it. To keep it, upgrade with “tefuda flash --games” and its folder; or give it up with “tefuda flash --remove ${game}”.`,
  `${game}はボードの古いTefudaに組みこまれていて、このサイトにはありません。残すには「tefuda flash --games」にそのフォルダーを付けて更新します。消してよければ「tefuda flash --remove ${game}」を使います。`];
const OLD_WIRING = [
  'The board’s wiring is built into its older Tefuda, and cannot be kept. Which board is this? Choose it in step 1, see that the box above is cleared, and install again.',
  'ボードの配線は古いTefudaに組みこまれているため、引きつげません。手順1でボードを選び、上のチェックが外れていることを確かめて、もう一度インストールしてください。'];

const joined = (first, second) => [`${first[0]} ${second[0]}`, first[1] + second[1]];

export const MESSAGES = {
  connecting: () => ['Connecting, and looking at the board’s files…', '接続して、ボードのファイルを調べています…'],
  writing: () => ['Writing. Keep the cable in…', '書きこんでいます。ケーブルを抜かないでください…'],
  installed: () => [
    'Tefuda is installed, and the board is starting it.', 'インストールが終わりました。ボードでTefudaが起動します。'],
  keptWiring: () => [
    'The board’s own wiring file was kept. To replace it, clear the box above and install again.',
    'ボードの配線ファイルはそのままです。置きかえるには、上のチェックを外してもう一度インストールしてください。'],
  backedUp: (path, backup) => [`Your ${path} is kept as ${backup}.`, `${path}は${backup}という名前で残してあります。`],
  onlyGames: () => [
    'Only the games were installed, because Tefuda itself is frozen into this board’s MicroPython.',
    'Tefuda本体はこのボードのMicroPythonに組みこまれているため、ゲームだけをインストールしました。'],
  watchdog: () => [
    'The board’s boot.py starts a watchdog (machine.WDT), which Tefuda does not feed. Take that out, or the console will keep restarting.',
    'ボードのboot.pyがウォッチドッグ（machine.WDT）を起動しています。その行を消さないと、Tefudaは再起動をくり返します。'],
  downloaded: () => ['The saves are downloaded.', 'セーブをダウンロードしました。'],
  chosen: () => ['The file is whole. Now press “Restore to the board”.', 'ファイルは正常です。「ボードに復元」を押してください。'],
  restored: () => ['The saves are restored.', 'セーブを復元しました。'],

  noPort: () => [
    'No board was chosen. If none was listed, do step 2 first, and use a USB cable that carries data. If the board has Tefuda and its screen is off, press a button to wake it.',
    'ボードが選ばれていません。一覧に出ないときは、先に手順2を行い、データ通信できるUSBケーブルを使ってください。Tefudaの画面が消えているときは、ボタンを押して起こしてください。'],
  busy: () => [
    'The port is busy. Close Thonny, or any other program or tab that has it open, and try again. On Linux, you must also be in the group “dialout”.',
    'ポートが使用中です。Thonnyなど、ポートを開いているプログラムやタブを閉じて、やり直してください。Linuxでは、グループ「dialout」に入っている必要もあります。'],
  noRepl: () => [
    'The board does not answer as MicroPython. Do step 2. If it has Tefuda already, plug it in again while you hold A and down.',
    'ボードがMicroPythonとして応答しません。手順2を行ってください。すでにTefudaが入っているときは、Aと下を押しながらつなぎ直してください。'],
  circuitPython: () => [
    'The board runs CircuitPython. Copy off any files that you want to keep, and do step 2 to replace it with MicroPython.',
    'ボードにはCircuitPythonが入っています。必要なファイルをコピーしてから、手順2でMicroPythonに入れかえてください。'],
  tooOld: (version, oldest) => [
    `The board has MicroPython ${version}, and Tefuda needs ${oldest} or later. Do step 2, which keeps the board’s files.`,
    `ボードのMicroPythonは${version}ですが、${oldest}以降が必要です。手順2を行ってください。ボードのファイルは消えません。`],
  otherFormat: (version, oldest) => [
    `MicroPython ${version} cannot load this Tefuda’s bytecode. Do step 2 with version ${oldest}.`,
    `MicroPython ${version}では、このTefudaを読みこめません。バージョン${oldest}で手順2を行ってください。`],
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
  wouldLose: (games, losesWiring) => [
    ['Nothing was changed.', '何も変更していません。'],
    ...games.map(oldGame),
    ...(losesWiring ? [OLD_WIRING] : []),
  ].reduce(joined),
  tooMany: (most) => [
    `A console holds at most ${most} added games. Remove some from its folder “tefuda-games”, and try again.`,
    `追加できるゲームは${most}個までです。フォルダー「tefuda-games」からいくつか削除して、やり直してください。`],
  inTheWay: (path) => [
    `The board’s ${path} is in the way. Rename it, and try again.`,
    `ボードの${path}があるため、書きこめません。名前を変えて、やり直してください。`],
  frozen: () => [
    'Tefuda is frozen into this board’s MicroPython, which would ignore a copy in files. Do step 2 first.',
    'このボードのMicroPythonにはTefudaが組みこまれているため、ファイルは使われません。先に手順2を行ってください。'],
  unreadable: (path) => [
    `${path} reads back wrongly from the board. Try again.`, `${path}を正しく書きこめませんでした。やり直してください。`],
};

export const problem = (name, ...details) => new Problem(MESSAGES[name](...details));

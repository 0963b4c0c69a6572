// The install page's messages. Each function returns one in English and in Japanese.
import { Problem } from './language.js';

// `largest` is the user's largest files on the board, each as its name and its KB.
function whatToRemove(kb, largest) {
  const files = largest.map(([name, size]) => `${name} (${size} KB)`).join(', ');
  return files
    ? [`Free ${kb} KB and try again. With Thonny or mpremote, delete some of: ${files}.`,
      `${kb} KB空けてから、やり直してください。Thonnyかmpremoteで、次のどれかを削除します：${files}`]
    : [`It needs ${kb} KB more. With Thonny or mpremote, delete the folder “tefuda”, and install again. The saves are not in it.`,
      `あと${kb} KB必要です。Thonnyかmpremoteでフォルダー「tefuda」を削除して、もう一度インストールしてください。セーブは消えません。`];
}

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
  removedGame: (game) => [
    `The game ${game} was removed, because this site does not have it. Its save is kept.`,
    `${game}はこのサイトにないゲームなので、ボードから削除しました。セーブは残してあります。`],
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
  unfinished: (kb, largest) => joined(
    ['The board’s flash is full, in mid-upgrade.', '更新の途中で、ボードのフラッシュがいっぱいになりました。'],
    whatToRemove(kb, largest)),
  folder: (path) => [
    `The board’s folder ${path} is in the way. Rename it, and try again.`,
    `ボードのフォルダー${path}があるため、書きこめません。名前を変えて、やり直してください。`],
  frozen: () => [
    'Tefuda is frozen into this board’s MicroPython, which would ignore a copy in files. Do step 2 first.',
    'このボードのMicroPythonにはTefudaが組みこまれているため、ファイルは使われません。先に手順2を行ってください。'],
  unreadable: (path) => [
    `${path} reads back wrongly from the board. Try again.`, `${path}を正しく書きこめませんでした。やり直してください。`],
};

export const problem = (name, ...details) => new Problem(MESSAGES[name](...details));

// The player's messages: those on the console, and the notes under it.
import { byId, make } from './elements.js';
import { setWords } from './language.js';

const WORDS = {
  loading: ['Loading…', '読み込み中…'],
  asleep: ['Asleep. Press any button.', 'スリープ中です。ボタンを押してください。'],
  elsewhere: ['Tefuda is open in another tab.', 'Tefudaは別のタブで開いています。'],
  notSaved: [
    'This browser is not letting Tefuda store anything, so a reload loses the game.',
    'このブラウザでは保存できません。再読み込みするとゲームが失われます。',
  ],
  noWebAssembly: [
    'Tefuda cannot start: this browser has no WebAssembly.',
    '起動できません。このブラウザはWebAssemblyに対応していません。',
  ],
  gamepad0: ['New gamepad: press its Up.', '新しいゲームパッドです。上を押してください。'],
  gamepad1: ['Now press Down.', '次に、下を押してください。'],
  gamepad2: ['Now press Left.', '次に、左を押してください。'],
  gamepad3: ['Now press Right.', '次に、右を押してください。'],
  gamepad4: ['Now press the button for A.', '次に、Aにするボタンを押してください。'],
  gamepad5: ['Now press the button for B.', '次に、Bにするボタンを押してください。'],
  stopped: ['Tefuda has stopped. Reload to go on.', '停止しました。再読み込みしてください。'],
  stuck: [
    'The game is not answering. If it is one that you opened, you can remove it below.',
    'ゲームが応答しません。自分で開いたゲームなら、下の一覧から削除できます。',
  ],
};
// These hide the screen.
const COVERING = ['loading', 'asleep', 'elsewhere', 'noWebAssembly', 'stopped', 'stuck'];

// Show the message of this name in WORDS, or with no name clear it.
export function showMessage(name) {
  const words = name ? WORDS[name] : ['', ''];
  if (byId('message').dataset.en !== words[0]) setWords(byId('message'), words);
  document.querySelector('main').classList.toggle('dark', COVERING.includes(name));
}

// Show messages under the console, each given in both languages.
export function showNotes(notes) {
  byId('notes').replaceChildren(...notes.map((words) => make('p', {}, words)));
  if (notes.length) byId('notes').scrollIntoView({ block: 'nearest' });
}

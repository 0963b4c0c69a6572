// The page's status messages, in English or Japanese as the browser prefers.
import { translated } from './language.js';

const WORDS = {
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
};
const COVERING = ['asleep', 'elsewhere', 'noWebAssembly', 'stopped']; // these hide the screen

// Show the message of this name in WORDS, or with no name clear it.
export function showMessage(name) {
  const status = document.querySelector('[role=status]');
  const text = name ? translated(WORDS[name]) : '';
  if (status.textContent !== text) status.textContent = text;
  document.querySelector('main').classList.toggle('dark', COVERING.includes(name));
}

// Show a message, given in both languages, under the console; or with none clear it.
export function showNote(words) {
  document.querySelector('[role=alert]').textContent = words ? translated(words) : '';
}

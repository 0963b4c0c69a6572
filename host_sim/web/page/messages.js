// The page's status messages, in English or Japanese as the browser prefers.
export const JAPANESE = document.documentElement.lang === 'ja';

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
  stopped: ['Tefuda has stopped. Reload to go on.', '停止しました。再読み込みしてください。'],
};

// Show the message of this name in WORDS, or with no name clear it.
export function showMessage(name) {
  const status = document.querySelector('[role=status]');
  const text = name ? WORDS[name][Number(JAPANESE)] : '';
  if (status.textContent !== text) status.textContent = text;
  document.querySelector('main').classList.toggle('dark', Boolean(name) && name !== 'notSaved');
}

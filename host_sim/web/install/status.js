// Runs one action at a time, and shows its progress and outcome under the section that began it.
import { byId, make } from './elements.js';
import { MESSAGES } from './install-messages.js';

const [status, bar] = [byId('status'), byId('progress')];

// Show messages, each given in both languages.
function say(messages, isProblem = false) {
  status.replaceChildren(...messages.map((words) => make('p', {}, words)));
  status.className = isProblem ? 'problem' : '';
}

// Show that the board is being read; or, given a part from 0 to 1, how much has been written to it.
export function showProgress(done) {
  const isFirst = bar.hidden || (done !== undefined && bar.position < 0);
  if (isFirst) say([MESSAGES[done === undefined ? 'connecting' : 'writing']()]);
  bar.hidden = false;
  if (done === undefined) bar.removeAttribute('value');
  else bar.value = done;
  if (isFirst) bar.scrollIntoView({ block: 'nearest' });
}

// Show the messages under a section from now on.
export const reportUnder = (section) => byId(section).after(byId('outcome'));

// Do `action` unless another is running, and show the messages that it resolves to, or its problem.
// The buttons are not disabled meanwhile, since the one in use would lose the keyboard's focus.
export async function run(section, action) {
  if (document.body.dataset.busy === 'true') return;
  const focused = document.activeElement;
  document.body.dataset.busy = true;
  reportUnder(section);
  say([]);
  byId('next').hidden = true;
  try {
    say((await action()) ?? []);
  } catch (error) {
    say([error.words ?? MESSAGES.cut(error.message)], true);
  }
  [bar.hidden, document.body.dataset.busy] = [true, false];
  if (!focused.checkVisibility?.()) status.focus({ preventScroll: true });
  if (status.hasChildNodes()) byId('outcome').scrollIntoView({ block: 'nearest' });
}

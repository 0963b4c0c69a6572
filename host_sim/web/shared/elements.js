// Finds and makes the page's elements. Text is only ever set as text, never as HTML.
import { setWords } from './language.js';

export const byId = (id) => document.getElementById(id);

// Return a new element. Each child is an element, a string, or words in both languages.
export function make(tag, properties, ...children) {
  const element = Object.assign(document.createElement(tag), properties);
  for (const child of children) {
    element.append(Array.isArray(child) ? setWords(make('span'), child) : child);
  }
  return element;
}

export const option = (value, words) => setWords(make('option', { value }), words);

// Return an item for a list of games: a label, and a button that does something with that game.
export function itemWithButton(label, action, onclick) {
  const button = make('button', { onclick }, action);
  const name = make('span', {}, label);
  button.ariaDescribedByElements = [name];
  return make('li', {}, name, button);
}

// Ask a question in a dialog, and resolve to whether the user chose `yes`, which names the action.
// `details` are listed under the question. All are words in both languages.
export function ask(question, details, yes) {
  const buttons = [
    make('button', { value: '', autofocus: true }, ['Cancel', 'キャンセル']),
    make('button', { value: 'yes', className: 'primary' }, yes),
  ];
  const dialog = make(
    'dialog',
    {},
    make('h2', { id: 'question' }, question),
    make('ul', {}, ...details.map((words) => make('li', {}, words))),
    make('form', { method: 'dialog' }, ...buttons),
  );
  dialog.setAttribute('aria-labelledby', 'question');
  document.body.append(dialog);
  dialog.showModal();
  return new Promise((resolve) => {
    dialog.onclose = () => {
      dialog.remove();
      resolve(dialog.returnValue === 'yes');
    };
  });
}

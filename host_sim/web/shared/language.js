// Shows the page in English or Japanese: as the visitor has chosen, or else as the browser prefers.
// `words` are one text in both languages: [English, Japanese]. In a page's own HTML, an element has
// its Japanese in `data-ja`. Importing this translates the page, and makes its switch work.
const STORAGE_KEY = 'tefuda-language';
const CODES = ['en', 'ja'];

function preferred() {
  try {
    return localStorage.getItem(STORAGE_KEY) ?? navigator.language;
  } catch {
    return navigator.language; // the browser refuses storage
  }
}

// 0 for English and 1 for Japanese, as in `words` and in the console's settings
export let language = Number(/^ja\b/i.test(preferred()));

const textProperty = (element) =>
  element.hasAttribute('aria-label') ? 'ariaLabel' : 'textContent';

function translate(element) {
  element[textProperty(element)] = element.dataset[CODES[language]];
}

// Give an element its text, or its aria-label if it has one. It follows the language from then on.
export function setWords(element, words) {
  [element.dataset.en, element.dataset.ja] = words;
  translate(element);
  return element;
}

// Return the words that `compose(language)` gives.
export const inBoth = (compose) => CODES.map((_, each) => compose(each));

// Return several words as one, with a comma between them.
export const listed = (items) =>
  inBoth((n) => items.map((words) => words[n]).join([', ', '、'][n]));

// An error whose message is for the user.
export class Problem extends Error {
  constructor(words) {
    super(words[0]);
    this.words = words;
  }
}

// Return the Problem of a request that was refused before anything was written.
export const unchanged = (english, japanese) =>
  new Problem([`${english} Nothing was changed.`, `${japanese}何も変更していません。`]);

// It has a "click" event after each change of language.
export const languageSwitch = document.getElementById('language');

function translatePage() {
  document.documentElement.lang = CODES[language];
  languageSwitch.lang = CODES[1 - language];
  document.querySelectorAll('[data-ja]').forEach(translate);
}

languageSwitch.addEventListener('click', () => {
  language = 1 - language;
  translatePage();
  try {
    localStorage.setItem(STORAGE_KEY, CODES[language]);
  } catch {
    // Then the choice lasts for this visit only.
  }
});
for (const each of document.querySelectorAll('[data-ja]'))
  each.dataset.en = each[textProperty(each)];
translatePage();

// Chooses English or Japanese, as the browser prefers. Importing this translates the page.
export const JAPANESE = /^ja\b/i.test(navigator.language);

// Return one of a pair of texts: [English, Japanese].
export const translated = (words) => words[Number(JAPANESE)];

if (JAPANESE) {
  document.documentElement.lang = 'ja';
  for (const element of document.querySelectorAll('[data-ja]')) {
    if (element.hasAttribute('aria-label')) element.ariaLabel = element.dataset.ja;
    else element.textContent = element.dataset.ja;
  }
}

// An error whose message is for the user. `words` is that message in both languages.
export class Problem extends Error {
  constructor(words) {
    super(words[0]);
    this.words = words;
  }
}

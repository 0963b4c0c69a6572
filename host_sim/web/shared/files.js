// Takes files from the user, and gives files to them.
import { make } from './elements.js';

// Make a button ask for a file, and call `onFile` with it.
export function chooseWith(button, onFile) {
  // iOS Safari loses the choice of an input that is not in the document. With `accept`, it would
  // also grey out every file of a type that it does not know, such as a game file.
  const input = make('input', { type: 'file', hidden: true });
  document.body.append(input);
  button.onclick = () => input.click();
  input.onchange = () => {
    const [file] = input.files;
    input.value = ''; // so that choosing the same file again is a change too
    if (file) onFile(file);
  };
}

// Call `onFiles` with the files of each drop, anywhere on the page.
export function onDrop(onFiles) {
  addEventListener('dragover', (event) => event.preventDefault());
  addEventListener('drop', (event) => {
    event.preventDefault();
    if (event.dataTransfer.files.length) onFiles([...event.dataTransfer.files]);
  });
}

// Have the browser download some text or bytes as a file.
export function download(name, contents) {
  const href = URL.createObjectURL(new Blob([contents], { type: 'application/octet-stream' }));
  make('a', { href, download: name }).click();
}

// Return the response for one of the site's files that lies beside the scripts.
export async function fetchOwn(name) {
  const response = await fetch(new URL(name, import.meta.url));
  if (!response.ok) throw new Error(`${name} is missing`);
  return response;
}

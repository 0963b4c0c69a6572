// Draws a wiring: the board from above, with a label beside each pin that is in use.
import { make } from './elements.js';
import { listed, setWords } from './language.js';
import { holdersOf, kindOf, labelOf, pinNames } from './wiring.js';

export const GPIO_PINS = [...Array(30).keys()];
export const SUPPLIES = { '3V3': ['Display VCC', '画面のVCC'], GND: ['Display GND', '画面のGND'] };

// Return whether a setting is one of a Pico's own connections, which need no wire.
export const isInsidePico = (name, { values }, picoPins) =>
  kindOf(name) === 'power' && !picoPins.includes(`GP${values[name]}`);

// Return the names of a board's pins, down its left side and up its right. They are a Pico's if it
// `isPico` and the wiring fits one.
export function headerOf(wiring, isPico, picoPins) {
  const wired = pinNames(wiring).filter(
    (name) => name in wiring.values && !isInsidePico(name, wiring, picoPins),
  );
  const fits = wired.every((name) => picoPins.includes(`GP${wiring.values[name]}`));
  return isPico && fits
    ? picoPins
    : [...GPIO_PINS.map((pin) => `GP${pin}`), ...Object.keys(SUPPLIES)];
}

function label(wiring, header, place) {
  const pin = header[place];
  const names = pin.startsWith('GP') ? holdersOf(wiring, Number(pin.slice(2))) : [];
  if (names.length) {
    const kind = names.length > 1 ? 'clash' : kindOf(names[0]);
    return make('span', { className: `wire ${kind}` }, listed(names.map(labelOf)));
  }
  const isSupply = pin in SUPPLIES && header.lastIndexOf(pin) === place;
  return isSupply ? make('span', { className: 'wire supply' }, SUPPLIES[pin]) : make('span');
}

// Fill a <figure> with the picture. `isPico` says whether `header` is a Pico's.
export function drawWiring(figure, wiring, header, isPico) {
  const cells = (place, side) => {
    const wire = label(wiring, header, place);
    const className = `pin ${side} ${wire.className && 'used'}`;
    return [wire, make('span', { className }, header[place])];
  };
  const rows = header
    .slice(0, header.length / 2)
    .flatMap((_, row) => [
      ...cells(row, 'left'),
      ...cells(header.length - 1 - row, 'right').reverse(),
    ]);
  const usb = isPico ? [make('span', { className: 'usb' }, 'USB')] : [];
  figure.firstElementChild.replaceChildren(...usb, ...rows);
  setWords(
    figure.lastElementChild,
    isPico
      ? [
          'The Pico, seen from above. Any GND pin will do.',
          '上から見たPicoです。GNDはどのピンでもかまいません。',
        ]
      : [
          'The pins are in GP order, not where the board has them.',
          'ピンはGP番号の順で、実際の位置とは違います。',
        ],
  );
}

// The form that chooses a wiring: a preset or the user's own pins, as a picture and a table.
import { byId, make, option } from './elements.js';
import { inBoth, listed, setWords } from './language.js';
import { differences, holdersOf, kindOf, labelOf, NONE, pinNames, problemsOf } from './wiring.js';
import { drawWiring, GPIO_PINS, headerOf, isInsidePico, SUPPLIES } from './wiring-picture.js';

export const OWN = 'own'; // the value of the choice "My own wiring"
const LINK = ['LINK_TX', 'LINK_RX'];
const OPTIONAL_PARTS = ['BACKLIGHT', 'B', 'PIEZO', ...LINK]; // these have a row even if they have no pin

// Return where a part's other leg goes.
function otherEnd(name, { values }) {
  if (kindOf(name) === 'button')
    return String(values.PRESSED).toLowerCase() === 'high' ? '3V3' : 'GND';
  return name === 'PIEZO' && !('PIEZO_ENABLE' in values) ? 'GND' : '';
}

// Fills in the page's section on wiring.
export class WiringForm {
  wiring = null; // the one shown, once a board is chosen
  own; // { wiring, isPico } of "My own wiring"
  rows = new Map(); // by setting. Each stays until another board is chosen, to keep the focus.
  updating = Promise.resolve(); // the latest edit

  // Each of `presets` is as in install.json, with its `wiring`. `onChange` is called after each.
  constructor(checker, presets, picoPins, onChange) {
    Object.assign(this, { checker, presets, picoPins, onChange });
    byId('preset').prepend(...presets.map(({ name, title }) => option(name, title)));
    byId('preset').onchange = ({ target }) => this.choose(target.value);
    byId('controller').onchange = ({ target }) => this.edit(['CONTROLLER'], target.value);
  }

  // Return the preset that has the same settings as a wiring, if there is one.
  presetLike(wiring) {
    return this.presets.find(
      (preset) => !wiring.mistake && !differences(preset.wiring, wiring).length,
    );
  }

  // Start from a wiring, such as a console's own.
  startFrom(wiring) {
    const preset = this.presetLike(wiring);
    this.own = { wiring, isPico: preset?.isPico ?? true };
    this.choose(preset?.name ?? OWN);
  }

  // Show a preset by its name, the user's own wiring, or with "" nothing.
  choose(name) {
    const preset = this.presets.find((each) => each.name === name);
    const { wiring = null, isPico } = name === OWN ? this.own : (preset ?? {});
    Object.assign(this, { wiring, isPico, rows: new Map() });
    byId('preset').value = name;
    setWords(byId('preset-note'), preset?.note ?? ['', '']);
    byId('pins').replaceChildren();
    this.show();
  }

  // Give these settings a value, which makes the wiring the user's own.
  edit(names, value) {
    this.updating = this.updating.then(async () => {
      for (const name of names) this.wiring = await this.checker.changed(this.wiring, name, value);
      this.own = { wiring: this.wiring, isPico: this.isPico };
      byId('preset').value = OWN;
      setWords(byId('preset-note'), ['', '']);
      this.show();
    });
  }

  // Resolve to the wiring once every edit is in it, or to null if it cannot be used.
  async result() {
    await this.updating;
    return this.wiring && !problemsOf(this.wiring).length ? this.wiring : null;
  }

  show() {
    const { wiring } = this;
    byId('pin-choices').hidden = !wiring;
    byId('clashes').replaceChildren(
      ...(wiring ? problemsOf(wiring) : []).map((words) => make('p', {}, words)),
    );
    if (wiring) {
      const header = headerOf(wiring, this.isPico, this.picoPins);
      drawWiring(byId('picture'), wiring, header, header === this.picoPins);
      this.showController();
      this.showTable((pin) => (header === this.picoPins && header.lastIndexOf(pin) + 1) || '');
    }
    this.onChange();
  }

  showController() {
    const { choices, values } = this.wiring;
    const chips = (choices.CONTROLLER ?? []).map((chip) => new Option(chip.toUpperCase(), chip));
    if (byId('controller').length !== chips.length) byId('controller').replaceChildren(...chips);
    byId('controller').value = String(values.CONTROLLER).toLowerCase();
  }

  // Return whether a setting needs a row: it has a wire, it clashes, or it may want a pin.
  needsRow(name) {
    const { pins, values } = this.wiring;
    if (!(name in values)) return pins[name].isNeeded || OPTIONAL_PARTS.includes(name);
    return (
      !isInsidePico(name, this.wiring, this.picoPins) ||
      holdersOf(this.wiring, values[name]).length > 1
    );
  }

  // Add a row to the table, and return it. `pin` is a <select>, or the name of a fixed pin.
  addRow(name, label, pin) {
    const heading = make('th', { scope: 'row' }, make('label', { htmlFor: `pin-${name}` }, label));
    this.rows.set(name, make('tr', {}, heading, make('td', {}, pin), make('td'), make('td')));
    return byId('pins').appendChild(this.rows.get(name));
  }

  pinSelect(name) {
    const options = GPIO_PINS.map((pin) => make('option', { value: pin }));
    const select = make('select', { id: `pin-${name}` }, option('', NONE), ...options);
    select.onchange = () => {
      if (select.value) this.edit([name], Number(select.value));
      else this.edit(LINK.includes(name) ? LINK : [name], undefined); // a link needs both its pins
    };
    return select;
  }

  // `numberOf` gives the number of a pin on the board's header, or "".
  showTable(numberOf) {
    const { wiring } = this;
    for (const [pin, label] of Object.entries(SUPPLIES)) {
      (this.rows.get(pin) ?? this.addRow(pin, label, pin)).cells[2].textContent = numberOf(pin);
    }
    const names = pinNames(wiring).filter((name) => this.rows.has(name) || this.needsRow(name));
    for (const name of names) {
      const row = this.rows.get(name) ?? this.addRow(name, labelOf(name), this.pinSelect(name));
      const [select, pin] = [row.querySelector('select'), wiring.values[name]];
      for (const each of GPIO_PINS) {
        const others = holdersOf(wiring, each)
          .filter((holder) => holder !== name)
          .map(labelOf);
        const held = (n) => (others.length ? ` (${listed(others)[n]})` : '');
        setWords(
          select.options[each + 1],
          inBoth((n) => `GP${each}${held(n)}`),
        );
      }
      select.value = pin ?? '';
      select.ariaInvalid =
        pin !== undefined &&
        (holdersOf(wiring, pin).length > 1 || !wiring.pins[name].allowed.includes(pin));
      row.cells[2].textContent = numberOf(`GP${pin}`);
      row.cells[3].textContent = pin === undefined ? '' : otherEnd(name, wiring);
    }
  }
}

// The form for a builder's own wiring. It offers only pins that are free and can do the job.
import { translated } from './language.js';

const PINS = [...Array(23).keys(), 26, 27, 28]; // those on a Pico's header
const NONE = 'None';

const busOf = (pin) => (pin >> 1) & 1;

// Fills in and watches the <select> elements of a fieldset. Each is named after its setting.
export class WiringForm {
  // `template` is a wiring file, whose values are the first choices.
  constructor(fieldset, template) {
    this.template = template;
    this.selects = [...fieldset.elements];
    this.pinSelects = this.selects.filter(({ name }) => name !== 'CONTROLLER');
    for (const select of this.pinSelects) {
      if ('optional' in select.dataset) select.add(new Option(translated(['None', 'なし']), NONE));
      for (const pin of PINS) select.add(new Option(`GP${pin}`, pin));
      select.value = template.match(new RegExp(`^${select.name} = (\\d+)`, 'm'))[1];
    }
    [this.sda, this.scl] = [fieldset.elements.SDA, fieldset.elements.SCL];
    fieldset.addEventListener('change', () => this.update());
    this.update();
  }

  // Return whether no select but `own` has chosen a pin.
  isFree(pin, own) {
    return this.pinSelects.every((select) => select === own || select.value !== String(pin));
  }

  // Return the free pins that can be SCL with this SDA: the odd ones of the same I2C bus.
  clocksFor(sda) {
    return PINS.filter((pin) => pin % 2 && busOf(pin) === busOf(sda) && this.isFree(pin, this.scl));
  }

  allows(select, pin) {
    if (select === this.scl) return this.clocksFor(Number(this.sda.value)).includes(pin);
    if (select === this.sda && (pin % 2 || !this.clocksFor(pin).length)) return false;
    return this.isFree(pin, select);
  }

  // Move SCL if SDA has gone to the other bus, and disable every choice that is now wrong.
  update() {
    const sda = Number(this.sda.value);
    const clocks = this.clocksFor(sda);
    if (!clocks.includes(Number(this.scl.value))) {
      this.scl.value = clocks.includes(sda + 1) ? sda + 1 : clocks[0];
    }
    for (const select of this.pinSelects) {
      for (const option of select.options) {
        option.disabled = option.value !== NONE && !this.allows(select, Number(option.value));
      }
    }
  }

  // Return the text of the wiring file.
  file() {
    const set = (text, { name, value }) =>
      text.replace(new RegExp(`^${name} = \\S+`, 'm'), `${name} = ${value}`);
    return this.selects.reduce(set, this.template);
  }
}

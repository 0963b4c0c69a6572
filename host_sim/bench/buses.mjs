// The display's end of the I2C and SPI buses. Each bit takes its real time, and packets are logged.
const I2C_RAW_INTR_STAT = 0x34;
const [FUNCTION_SPI, FUNCTION_PWM] = [1, 4];
const [PWM_BASE, PWM_CC, PWM_TOP] = [0x40050000, 0x0c, 0x10];
const SPI_POLARITY = 1 << 6; // in SSPCR0. The firmware uses modes 0 and 3.
const LOW = 0; // rp2040js's GPIOPinState.Low

const hex = (bytes) => Buffer.from(bytes).toString('hex');
const HEX_OF_BYTE = Array.from({ length: 256 }, (_, byte) => hex([byte]));

/** Log both ends of each reset pulse. Return a function that says whether one is under way. */
function watchReset({ chip, clock, wiring, log }) {
  chip.gpio[wiring.RESET]?.addListener((state, before) => {
    if (state === LOW || before === LOW) log().packets.push([clock.nanos, 'reset', '']);
  });
  return () => chip.gpio[wiring.RESET]?.value === LOW;
}

/** Return the brightness of an LCD's backlight, from 0 to 1, if PWM is driving it. */
export function backlight({ chip, wiring }) {
  const pin = wiring.LCD.BACKLIGHT;
  if (chip.gpio[pin]?.functionSelect !== FUNCTION_PWM) return undefined;
  const read = (offset) => chip.readUint32(PWM_BASE + 0x14 * ((pin >> 1) & 7) + offset);
  return ((read(PWM_CC) >>> (16 * (pin & 1))) & 0xffff) / (read(PWM_TOP) + 1);
}

/** Connect the display by I2C. Return the function that answers a read of its status byte. */
export function attachI2c(board) {
  const { chip, clock, wiring, log, stop } = board;
  const bus = chip.i2c[wiring.BUS];
  const inReset = watchReset(board);
  let packet = [];
  let afterBits;
  let polls = 0;
  const wire = clock.createAlarm(() => afterBits());
  const take = (bits, then) => {
    afterBits = then;
    polls = 0;
    wire.schedule((bits * 1e9) / wiring.FREQUENCY);
  };
  bus.onStart = () => take(1, () => bus.completeStart());
  bus.onConnect = (address) =>
    take(9, () => bus.completeConnect(address === wiring.ADDRESS && !inReset()));
  bus.onWriteByte = (byte) => {
    packet.push(byte);
    take(9, () => bus.completeWrite(true));
  };
  bus.onReadByte = () => (log().reading = stop()); // the panel's model has the answer
  bus.onStop = () =>
    take(1, () => {
      if (packet.length) log().packets.push([clock.nanos, 'i2c', hex(packet)]);
      packet = [];
      bus.completeStop();
    });

  // The driver spins on a flag while a byte is on the wire. Most of that spin is skipped, and
  // counted as busy; its last microsecond is run, so that it ends as it would have.
  const readBus = bus.readUint32.bind(bus);
  bus.readUint32 = (offset) => {
    polls = offset === I2C_RAW_INTR_STAT ? polls + 1 : 0;
    if (polls > 2 && wire.nanos > clock.nanos) {
      const skipped = Math.max(0, clock.nanosToNextAlarm - 1000);
      log().busy += skipped;
      clock.tick(skipped);
    }
    return readBus(offset);
  };

  for (const pin of [wiring.DATA, wiring.CLOCK]) chip.gpio[pin].setInputValue(true);
  return (status) => take(9, () => bus.completeRead(status));
}

/** Connect the display by SPI, on its own pins only. It samples CS and DC at a byte's last bit. */
export function attachSpi(board) {
  const { chip, clock, wiring, log } = board;
  const bus = chip.spi[wiring.BUS];
  const inReset = watchReset(board);
  const isLow = (pin) => chip.gpio[pin].value === LOW;
  const isHeard = () =>
    [wiring.CLOCK, wiring.DATA].every((pin) => chip.gpio[pin].functionSelect === FUNCTION_SPI) &&
    (wiring.CS < 0 || isLow(wiring.CS)) &&
    !inReset();
  let byte;
  let burst;
  const wire = clock.createAlarm(() => {
    if (isHeard()) {
      const kind = isLow(wiring.DC) ? 'command' : 'data';
      const { packets } = log();
      if (burst?.[1] !== kind || burst !== packets.at(-1)) packets.push((burst = [0, kind, '']));
      log().spi ??= [bus.clockFrequency, bus.control0 & SPI_POLARITY ? 3 : 0];
      burst[0] = clock.nanos;
      burst[2] += HEX_OF_BYTE[byte];
    }
    if (bus.txFIFO.empty) burst = undefined;
    bus.completeTransmit(0);
  });
  bus.onTransmit = (value) => {
    byte = value;
    wire.schedule(8e9 / bus.clockFrequency);
  };
}

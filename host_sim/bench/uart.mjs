// The UART of the link cable. The library's sends in no time, so it gets a FIFO and timing here.
const FUNCTION_UART = 2;
const BITS = 10; // per byte, with the start and stop bits
const FIFO_SIZE = 32;
const TX_LEVEL = 4; // the interrupt comes as the FIFO drains to this
const [FR, BUSY, TXFF, TXFE] = [0x18, 1 << 3, 1 << 5, 1 << 7];
const TX_INTERRUPT = 1 << 5;

/** Log when each byte leaves. Return the function that receives such a log from another chip. */
export function attachUart({ chip, clock, wiring, log }) {
  const uart = chip.uart[wiring.LINK_UART];
  const isOn = (pin) => uart.enabled && chip.gpio[pin].functionSelect === FUNCTION_UART;
  const byteNanos = () => (BITS * 1e9) / uart.baudRate;

  uart.checkInterrupts = () =>
    chip.setInterrupt(uart.irq, (uart.interruptStatus & uart.interruptMask) !== 0);

  const leaving = [];
  const sender = clock.createAlarm(() => {
    const byte = leaving.shift();
    if (isOn(wiring.LINK_TX)) log().sent.push([clock.nanos, byte]);
    if (leaving.length === TX_LEVEL) uart.interruptStatus |= TX_INTERRUPT;
    uart.checkInterrupts();
    if (leaving.length) sender.schedule(byteNanos());
  });
  uart.onByte = (byte) => {
    if (leaving.push(byte) === 1) sender.schedule(byteNanos());
  };
  const read = uart.readUint32.bind(uart);
  uart.readUint32 = (offset) => {
    if (offset !== FR || !leaving.length) return read(offset);
    return (read(offset) & ~TXFE) | BUSY | (leaving.length >= FIFO_SIZE ? TXFF : 0);
  };

  // Bytes that were sent in this chip's past come late, but no closer together.
  const coming = [];
  const expect = (soonest) => receiver.schedule(Math.max(coming[0][0] - clock.nanos, soonest));
  const receiver = clock.createAlarm(() => {
    const [, byte] = coming.shift();
    const isHeard = isOn(wiring.LINK_RX);
    if (isHeard) uart.feedByte(byte);
    if (coming.length) expect(isHeard ? byteNanos() : 0);
  });
  return (bytes) => {
    if (coming.push(...bytes) === bytes.length) expect(0);
  };
}

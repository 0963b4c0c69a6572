// Conversions and checksums for Uint8Arrays. Each `from` returns one, and each `to` takes one.

// Latin-1 has one letter for each byte.
export const fromLatin1 = (text) => Uint8Array.from(text, (letter) => letter.charCodeAt(0));

export const fromBase64 = (text) => fromLatin1(atob(text));

export const toBase64 = (bytes) => btoa(Array.from(bytes, (n) => String.fromCharCode(n)).join(''));

export const fromHex = (text) =>
  Uint8Array.from(text.match(/../g) ?? [], (pair) => parseInt(pair, 16));

export const toHex = (bytes) => Array.from(bytes, (n) => n.toString(16).padStart(2, '0')).join('');

export const fromText = (text) => new TextEncoder().encode(text);

export const toText = (bytes) => new TextDecoder().decode(bytes);

export const viewOf = (bytes) => new DataView(bytes.buffer, bytes.byteOffset, bytes.length);

// Return a Map of paths and bytes, given pairs of a path and its base64.
export const decoded = (pairs) =>
  new Map(Array.from(pairs, ([path, data]) => [path, fromBase64(data)]));

// The CRC-32 of ZIP files and of the firmware's saves. Browsers do not provide one.
export function crc32(bytes) {
  let crc = -1;
  for (const byte of bytes) {
    crc ^= byte;
    for (let bit = 0; bit < 8; bit++) crc = (crc >>> 1) ^ (crc & 1 ? 0xedb88320 : 0);
  }
  return ~crc >>> 0;
}

export const sha256 = async (bytes) =>
  toHex(new Uint8Array(await crypto.subtle.digest('SHA-256', bytes)));

// A ZIP archive without compression, since a browser saves only one file at a time.

const crcTable = Array.from({ length: 256 }, (_, byte) => {
  let crc = byte;
  for (let bit = 0; bit < 8; bit++) crc = crc & 1 ? 0xedb88320 ^ (crc >>> 1) : crc >>> 1;
  return crc;
});

/**
 * @param {Uint8Array} bytes
 * @returns {number}
 */
function crc32(bytes) {
  return ~bytes.reduce((crc, byte) => crcTable[(crc ^ byte) & 0xff] ^ (crc >>> 8), -1);
}

/** @type {(n: number) => number[]} */
const two = (n) => [n & 0xff, (n >>> 8) & 0xff];
/** @type {(n: number) => number[]} */
const four = (n) => [...two(n), ...two(n >>> 16)];

/**
 * @param {{name: string, text: string}[]} files
 * @param {Date} date
 * @returns {Blob}
 */
export function zip(files, date) {
  const encoder = new TextEncoder();
  const version = two(20);
  const flags = two(0);
  const method = two(0);
  const time = two((date.getHours() << 11) | (date.getMinutes() << 5));
  const day = two(((date.getFullYear() - 1980) << 9) | ((date.getMonth() + 1) << 5) | date.getDate());
  const entries = [];
  const directory = [];
  let offset = 0;
  for (const file of files) {
    const name = encoder.encode(file.name);
    const data = encoder.encode(file.text);
    const sizes = [four(data.length), four(data.length), two(name.length), two(0)].flat();
    const facts = [version, flags, method, time, day, four(crc32(data)), sizes].flat();
    const header = new Uint8Array([...four(0x04034b50), ...facts, ...name]);
    const noCommentOrAttributes = Array(10).fill(0);
    entries.push(header, data);
    directory.push(...four(0x02014b50), ...version, ...facts, ...noCommentOrAttributes, ...four(offset), ...name);
    offset += header.length + data.length;
  }
  const count = two(files.length);
  const end = [four(0x06054b50), two(0), two(0), count, count, four(directory.length), four(offset), two(0)].flat();
  return new Blob([...entries, new Uint8Array(directory), new Uint8Array(end)], { type: "application/zip" });
}

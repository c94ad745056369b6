// Seeded helpers: the same seed always gives the same material.
import { Buffer } from "node:buffer";
import { createHash } from "node:crypto";

const DIGITS = "0123456789";
const LOWER = "abcdefghijklmnopqrstuvwxyz";
const UPPER = LOWER.toUpperCase();
export const ALNUM = UPPER + LOWER + DIGITS;

export const base64 = (data) => Buffer.from(data).toString("base64");
export const base64url = (data) => Buffer.from(data).toString("base64url");

export function createRandom(seed) {
  let counter = 0;
  let pool = Buffer.alloc(0);

  function bytes(count) {
    while (pool.length < count) {
      const block = createHash("sha512").update(`${seed}:${counter++}`).digest();
      pool = Buffer.concat([pool, block]);
    }
    const taken = pool.subarray(0, count);
    pool = pool.subarray(count);
    return taken;
  }

  const between = (low, high) => low + (bytes(4).readUInt32LE() % (high - low + 1));
  const pick = (items) => items[between(0, items.length - 1)];
  const from = (alphabet, length) => Array.from({ length }, () => pick(alphabet)).join("");
  const hex = (length) => from(DIGITS + "abcdef", length);

  return {
    bytes,
    between,
    pick,
    from,
    hex,
    number: (length) => from("123456789", 1) + from(DIGITS, length - 1),
    letters: (length) => from(UPPER + LOWER, length),
    alnum: (length) => from(ALNUM, length),
    lowerAlnum: (length) => from(LOWER + DIGITS, length),
    upperAlnum: (length) => from(UPPER + DIGITS, length),
    base32: (length) => from(UPPER + "234567", length),
    urlSafe: (length) => from(ALNUM + "-_", length),
    base64Of: (byteCount) => base64(bytes(byteCount)),
    uuid: () => [hex(8), hex(4), `4${hex(3)}`, pick("89ab") + hex(3), hex(12)].join("-"),
  };
}

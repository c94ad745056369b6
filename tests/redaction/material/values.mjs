// What the slots of a template stand for: values that only their setting marks as secret.
import { ALNUM, base64, base64url } from "./random.mjs";
import { jwt } from "./tokens.mjs";

const WORDS = `anchor badger biscuit blizzard cactus canyon cobalt dolphin falcon ginger glacier harbour
  juniper lantern mango marble meadow nebula orchid otter panda pepper pirate quartz rocket saffron
  summer thunder tiger tulip velvet walnut winter wizard zebra`.split(/\s+/);
const LONE_WORDS = `armadillo butterscotch dragonfly honeybadger marmalade moonlight paprika pineapple
  rattlesnake snowleopard sunflower tangerine watermelon`.split(/\s+/);
const PINYIN = ["zhangwei", "xiaoming", "beijing", "yunwei", "woaini", "shenzhen", "lihua"];
const LOOKALIKES = { a: "4", e: "3", i: "1", o: "0" };

const capital = (word) => word[0].toUpperCase() + word.slice(1);
const title = (r) => capital(r.pick(WORDS));
const year = (r) => r.between(1985, 2026);
const leet = (r) => title(r).replace(/[aeio]/g, (letter) => LOOKALIKES[letter]);

function human(r, symbols) {
  const symbol = () => r.pick(symbols);
  return r.pick([
    () => `${title(r)}${symbol()}${year(r)}`,
    () => `${title(r)}${year(r)}${symbol()}`,
    () => `${leet(r)}${symbol()}${leet(r)}${r.between(1, 99)}`,
    () => `${r.pick(WORDS)}${symbol()}${title(r)}${r.between(10, 999)}${symbol()}`,
    () => `${r.alnum(5)}${symbol()}${r.alnum(4)}${symbol()}${r.number(1)}${r.alnum(4)}`,
  ])();
}

const password = (r) => human(r, "!!@@#%^*_-+");

export const values = {
  password,
  // Needs no quoting in a shell.
  bare: (r) => human(r, "@_-+%"),
  // From a password manager, for places that take any punctuation literally.
  strong: (r) => r.letters(2) + r.from(ALNUM + "!#$%&()*+,;=?@[]^{}~", r.between(12, 20)) + r.number(1),
  simple: (r) => r.pick([title(r) + year(r), leet(r) + title(r) + r.number(1), r.pick(WORDS) + r.number(3)]),
  pinyin: (r) => `${capital(r.pick(PINYIN))}${r.pick("@#_!")}${r.pick([year(r), r.number(6)])}`,
  word: (r) => r.pick(LONE_WORDS),
  phrase: (r) => Array.from({ length: r.between(4, 5) }, () => r.pick(WORDS)).join(" "),
  dashed: (r) => `${title(r)}-${r.pick(WORDS)}-${r.pick(WORDS)}-${r.number(2)}`,
  digits: (r) => r.number(8),
  percentEncoded: (r) => encodeURIComponent(human(r, "@#$&/+")),
  alnum: (r) => r.alnum(r.pick([20, 24, 32, 40])),
  urlSafe: (r) => base64url(r.bytes(32)),
  hex32: (r) => r.hex(32),
  hex40: (r) => r.hex(40),
  hex64: (r) => r.hex(64),
  upperHex: (r) => r.hex(32).toUpperCase(),
  uuid: (r) => r.uuid(),
  base32: (r) => r.base32(32),
  base64: (r) => r.base64Of(32),
  longBase64: (r) => r.base64Of(64),
  awsSecret: (r) => r.base64Of(30),
  signature: (r) => encodeURIComponent(r.base64Of(32)),
  shortSignature: (r) => encodeURIComponent(r.base64Of(20)),
  basic: (r) => base64(`${r.pick(["admin", "deploy", "ci-bot"])}:${password(r)}`),
  base64Password: (r) => base64(password(r)),
  bootstrapToken: (r) => `${r.lowerAlnum(6)}.${r.lowerAlnum(16)}`,
  base64Key: (r) => base64(`${privateKey(r, "ec").lines.join("\n")}\n`),
  dockerConfig: (r) => base64(JSON.stringify({ auths: { "registry.example.com": { auth: values.basic(r) } } })),
  jwt,
};

// The sizes leave a last line long enough to recognise if it survives.
const KEY_TYPES = {
  rsa: { label: "RSA PRIVATE KEY", start: "MIIEpAIBAAKCAQEA", byteCount: 1180 },
  pkcs8: { label: "PRIVATE KEY", start: "MIIEvQIBADAN", byteCount: 1208 },
  encrypted: { label: "ENCRYPTED PRIVATE KEY", start: "MIIFHDBO", byteCount: 1306 },
  ec: { label: "EC PRIVATE KEY", start: "MHcCAQEE", byteCount: 115 },
  dsa: { label: "DSA PRIVATE KEY", start: "MIIBuwIBAAKB", byteCount: 446 },
  openssh: { label: "OPENSSH PRIVATE KEY", start: base64("openssh-key-v1\0"), byteCount: 270, width: 70 },
  pgp: { label: "PGP PRIVATE KEY BLOCK", start: "lQOYBGXk", byteCount: 888, headers: () => [""] },
  legacy: {
    label: "RSA PRIVATE KEY",
    start: "",
    byteCount: 1184,
    headers: (r) => ["Proc-Type: 4,ENCRYPTED", `DEK-Info: AES-128-CBC,${r.hex(32).toUpperCase()}`, ""],
  },
};

export function privateKey(r, type) {
  const { label, start, byteCount, width = 64, headers = () => [] } = KEY_TYPES[type];
  const body = (start + r.base64Of(byteCount)).match(new RegExp(`.{1,${width}}`, "g"));
  const fence = (side) => ["", `${side} ${label}`, ""].join("-".repeat(5));
  return { body, lines: [fence("BEGIN"), ...headers(r), ...body, fence("END")] };
}

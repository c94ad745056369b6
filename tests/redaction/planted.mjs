// How many planted secrets a scanner removes.

const SEEDS = [0, 1, 2, 3, 4];

function* occurrences(text, secret) {
  for (let at = text.indexOf(secret); at >= 0; at = text.indexOf(secret, at + secret.length)) yield at;
}

/** For each character of each occurrence of `secret`, whether a hit covers it. */
function coverage(text, secret, hits) {
  const covered = (at) => hits.some(([begin, end]) => begin <= at && at < end);
  return [...occurrences(text, secret)].flatMap((at) =>
    Array.from({ length: secret.length }, (_, offset) => covered(at + offset)),
  );
}

const share = (part, whole) => `${((100 * part) / whole).toFixed(1)}% (${part}/${whole})`;

export async function measurePlanted(set, scan, show) {
  const { default: makeCases, ordinary } = await import(`./material/${set}/index.mjs`);
  const cases = SEEDS.flatMap((seed) => makeCases(seed));
  const hits = await scan(cases.map(({ text }) => text));
  const secrets = cases.flatMap(({ kind, service, text, secrets }, n) =>
    secrets.map((secret) => {
      const covered = coverage(text, secret, hits[n]);
      const whole = covered.length > 0 && covered.every(Boolean);
      if (!whole) show({ kind, service, secret, text, removed: hits[n].map((hit) => text.slice(hit[0], hit[1])) });
      return { token: kind.startsWith("token-"), whole, touched: covered.some(Boolean) };
    }),
  );
  const ordinaryHits = await scan(ordinary);
  const altered = ordinary.filter((_, n) => ordinaryHits[n].length > 0);
  altered.forEach((text) => show({ kind: "ordinary", text }));

  const shareOf = (group, property) => share(group.filter((secret) => secret[property]).length, group.length);
  return {
    "removed whole": shareOf(secrets, "whole"),
    "vendor tokens": shareOf(secrets.filter(({ token }) => token), "whole"),
    "by setting": shareOf(secrets.filter(({ token }) => !token), "whole"),
    "at least in part": shareOf(secrets, "touched"),
    "decoys altered": `${altered.length}/${ordinary.length}`,
  };
}

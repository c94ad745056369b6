// Fake credentials in the formats that services issue. Checksums are not valid.
// A row is [service, ...generators]. A generator returns the token, or a URL and its secret part.
import { ALNUM, base64, base64url } from "./random.mjs";

const json64 = (value) => base64(JSON.stringify(value));
const jsonUrl64 = (value) => base64url(JSON.stringify(value));
const inUrl = (before, secret, after = "") => ({ text: before + secret + after, secret });

export function jwt(r) {
  const [alg, signatureBytes] = r.pick([
    ["HS256", 32],
    ["ES256", 64],
    ["RS256", 256],
  ]);
  const claims = { sub: r.uuid(), iat: r.between(1.7e9, 1.8e9) };
  return [jsonUrl64({ alg, typ: "JWT" }), jsonUrl64(claims), base64url(r.bytes(signatureBytes))].join(".");
}

const OPENAI_MARK = base64("OpenAI");

const models = [
  [
    "openai",
    (r) => `sk-${r.alnum(20)}${OPENAI_MARK}${r.alnum(20)}`,
    (r) => `sk-${r.pick(["proj", "svcacct", "admin"])}-${r.urlSafe(74)}${OPENAI_MARK}${r.urlSafe(74)}`,
  ],
  ["anthropic", (r) => `sk-ant-${r.pick(["api03", "admin01", "oat01"])}-${r.urlSafe(93)}AA`],
  ["typesafe", (r) => `ts_live_${r.alnum(32)}`],
  ["groq", (r) => `gsk_${r.alnum(20)}WGdyb3FY${r.alnum(24)}`],
  ["xai", (r) => `xai-${r.alnum(80)}`],
  ["replicate", (r) => `r8_${r.alnum(37)}`],
  ["openrouter", (r) => `sk-or-v1-${r.hex(64)}`],
  ["deepseek", (r) => `sk-${r.hex(32)}`],
  ["moonshot", (r) => `sk-${r.alnum(48)}`],
  ["huggingface", (r) => `${r.pick(["hf", "hf", "api_org"])}_${r.letters(34)}`],
  ["perplexity", (r) => `pplx-${r.alnum(48)}`],
  ["nvidia", (r) => `nvapi-${r.urlSafe(64)}`],
  ["cerebras", (r) => `csk-${r.lowerAlnum(48)}`],
  ["langsmith", (r) => `lsv2_${r.pick(["pt", "sk"])}_${r.hex(32)}_${r.hex(10)}`],
  ["langfuse", (r) => `sk-lf-${r.uuid()}`],
  ["pinecone", (r) => `pcsk_${r.alnum(6)}_${r.alnum(63)}`],
  ["tavily", (r) => `tvly-${r.pick(["", "dev-"])}${r.alnum(32)}`],
  ["bedrock", (r) => `ABSK${base64(`BedrockAPIKey-${r.lowerAlnum(4)}-at-${r.number(12)}:${r.base64Of(44)}`)}`],
];

const codeAndPackages = [
  [
    "github",
    (r) => `gh${r.pick("pousr")}_${r.alnum(36)}`,
    (r) => `github_pat_11${r.upperAlnum(7)}${r.alnum(13)}_${r.alnum(59)}`,
  ],
  [
    "gitlab",
    (r) => `glpat-${r.urlSafe(20)}`,
    (r) => `gl${r.pick(["dt", "rt", "ft", "soat"])}-${r.urlSafe(20)}`,
    (r) => `glptt-${r.hex(40)}`,
  ],
  ["atlassian", (r) => `ATATT3xFfGF0${r.urlSafe(171)}=${r.hex(8).toUpperCase()}`],
  ["bitbucket", (r) => `ATBB${r.alnum(24)}${r.hex(8).toUpperCase()}`],
  ["sourcegraph", (r) => `sgp_${r.hex(16)}_${r.hex(40)}`],
  ["npm", (r) => `npm_${r.alnum(36)}`],
  ["pypi", (r) => `pypi-${base64url("\x02\x01\x08pypi.org\x02")}${r.urlSafe(150)}`],
  ["rubygems", (r) => `rubygems_${r.hex(48)}`],
  ["nuget", (r) => `oy2${r.base32(43).toLowerCase()}`],
  ["clojars", (r) => `CLOJARS_${r.hex(60)}`],
  ["docker-hub", (r) => `dckr_pat_${r.urlSafe(27)}`],
  ["artifactory", (r) => `AKCp${r.alnum(69)}`, (r) => base64(`reftkn:01:${r.number(10)}:${r.alnum(27)}`)],
  ["circleci", (r) => `CCIPAT_${r.alnum(22)}_${r.hex(40)}`],
  ["buildkite", (r) => `bkua_${r.hex(40)}`],
  ["harness", (r) => `pat.${r.urlSafe(22)}.${r.hex(24)}.${r.alnum(20)}`],
  ["octopus", (r) => `API-${r.upperAlnum(26)}`],
  ["sonarqube", (r) => `sq${r.pick("upa")}_${r.hex(40)}`],
  ["postman", (r) => `PMAK-${r.hex(24)}-${r.hex(34)}`],
  ["readme", (r) => `rdme_${r.lowerAlnum(70)}`],
];

const clouds = [
  ["aws", (r) => r.pick(["AKIA", "ASIA"]) + r.base32(16)],
  ["google", (r) => `AIzaSy${r.urlSafe(33)}`],
  ["google-oauth", (r) => `GOCSPX-${r.urlSafe(28)}`, (r) => `ya29.a0${r.urlSafe(160)}`, (r) => `1//0${r.urlSafe(99)}`],
  ["azure", (r) => `${r.alnum(3)}8Q~${r.from(ALNUM + "_~.-", 33)}${r.alnum(1)}`],
  ["alibaba", (r) => `LTAI5t${r.alnum(18)}`],
  ["tencent", (r) => `AKID${r.alnum(32)}`],
  ["yandex", (r) => `AQVN${r.urlSafe(36)}`],
  ["digitalocean", (r) => `do${r.pick("por")}_v1_${r.hex(64)}`],
  ["cloudflare", (r) => `v1.0-${r.hex(24)}-${r.hex(146)}`],
  ["heroku", (r) => `HRKU-AA${r.urlSafe(58)}`],
  ["fly", (r) => `fo1_${r.urlSafe(43)}`, (r) => `fm2_${r.base64Of(190)}`],
  ["netlify", (r) => `nfp_${r.alnum(36)}`],
  ["render", (r) => `rnd_${r.alnum(28)}`],
  ["scalingo", (r) => `tk-us-${r.urlSafe(48)}`],
  ["openshift", (r) => `sha256~${r.urlSafe(43)}`],
  ["terraform", (r) => `${r.alnum(14)}.atlasv1.${r.alnum(67)}`],
  ["pulumi", (r) => `pul-${r.hex(40)}`],
  ["infracost", (r) => `ico-${r.alnum(32)}`],
  ["tailscale", (r) => `tskey-${r.pick(["auth", "api"])}-k${r.alnum(10)}CNTRL-${r.alnum(33)}`],
  ["defined-networking", (r) => `dnkey-${r.base32(26)}-${r.base32(52)}`],
];

const payments = [
  [
    "stripe",
    (r) => `${r.pick(["sk", "rk"])}_${r.pick(["live", "test"])}_${r.alnum(r.pick([24, 99]))}`,
    (r) => `whsec_${r.alnum(32)}`,
  ],
  ["square", (r) => `sq0atp-${r.urlSafe(22)}`, (r) => `sq0csp-${r.urlSafe(43)}`, (r) => `EAAA${r.urlSafe(60)}`],
  ["braintree", (r) => ["access_token", "production", r.lowerAlnum(16), r.hex(32)].join("$")],
  ["shopify", (r) => `shp${r.pick(["at", "ca", "pa", "ss"])}_${r.hex(32)}`],
  ["flutterwave", (r) => `FLWSECK${r.pick(["", "_TEST"])}-${r.hex(32)}-X`],
  ["plaid", (r) => `access-${r.pick(["sandbox", "production"])}-${r.uuid()}`],
  ["duffel", (r) => `duffel_live_${r.urlSafe(43)}`],
  ["easypost", (r) => `EZAK${r.hex(32)}${r.alnum(22)}`],
  ["shippo", (r) => `shippo_live_${r.hex(40)}`],
];

const messaging = [
  [
    "slack",
    (r) => `xoxb-${r.number(13)}-${r.number(13)}-${r.alnum(24)}`,
    (r) => `xoxp-${r.number(12)}-${r.number(12)}-${r.number(13)}-${r.hex(32)}`,
    (r) => ["xapp", 1, `A${r.upperAlnum(10)}`, r.number(13), r.hex(64)].join("-"),
    (r) => inUrl(`https://hooks.slack.com/services/T${r.upperAlnum(10)}/B${r.upperAlnum(10)}/`, r.alnum(24)),
  ],
  [
    "discord",
    (r) => `${base64url(`1${r.number(18)}`)}.G${r.urlSafe(5)}.${r.urlSafe(38)}`,
    (r) => inUrl(`https://discord.com/api/webhooks/${r.number(19)}/`, r.urlSafe(68)),
  ],
  ["telegram", (r) => `${r.number(10)}:AA${r.urlSafe(33)}`],
  [
    "teams",
    (r) =>
      inUrl(
        `https://acme.webhook.office.com/webhookb2/${r.uuid()}@${r.uuid()}/IncomingWebhook/`,
        r.hex(32),
        `/${r.uuid()}`,
      ),
  ],
  ["feishu", (r) => inUrl("https://open.feishu.cn/open-apis/bot/v2/hook/", r.uuid())],
  ["dingtalk", (r) => inUrl("https://oapi.dingtalk.com/robot/send?access_token=", r.hex(64))],
  ["wecom", (r) => inUrl("https://qyapi.weixin.qq.com/cgi-bin/webhook/send?key=", r.uuid())],
  ["twilio", (r) => `SK${r.hex(32)}`],
  ["sendgrid", (r) => `SG.${r.urlSafe(22)}.${r.urlSafe(43)}`],
  ["mailgun", (r) => `key-${r.hex(32)}`],
  ["mailchimp", (r) => `${r.hex(32)}-us${r.between(1, 21)}`],
  ["brevo", (r) => `xkeysib-${r.hex(64)}-${r.alnum(16)}`],
  ["resend", (r) => `re_${r.alnum(8)}_${r.alnum(24)}`],
  ["facebook", (r) => `EAA${r.pick("MC")}${r.alnum(180)}`],
  ["twitter", (r) => `${"A".repeat(21)}${r.alnum(5)}AEAAAAA${r.alnum(27)}%3D${r.alnum(50)}`],
];

const dataAndSecrets = [
  ["supabase", (r) => `sbp_${r.hex(40)}`, (r) => `sb_secret_${r.urlSafe(22)}_${r.urlSafe(8)}`],
  ["planetscale", (r) => `pscale_${r.pick(["tkn", "pw", "oauth"])}_${r.urlSafe(43)}`],
  ["neon", (r) => `napi_${r.lowerAlnum(64)}`],
  ["databricks", (r) => `dapi${r.hex(32)}`],
  ["clickhouse", (r) => `4b1d${r.alnum(38)}`],
  ["prefect", (r) => `pnu_${r.alnum(36)}`],
  ["vault", (r) => `hvs.CAESI${r.urlSafe(90)}`, (r) => `hvb.AAAAAQ${r.urlSafe(140)}`],
  ["doppler", (r) => `dp.${r.pick(["pt", "ct", "st.prd"])}.${r.alnum(43)}`],
  [
    "1password",
    (r) => `ops_${json64({ signInAddress: "my.1password.com", srpX: r.hex(64), muk: r.urlSafe(120) })}`,
    (r) => ["A3", ...[6, 6, 5, 5, 5, 5].map((length) => r.upperAlnum(length))].join("-"),
  ],
  ["age", (r) => `AGE-SECRET-KEY-1${r.from("023456789ACDEFGHJKLMNPQRSTUVWXYZ", 58)}`],
  ["authress", (r) => `sc_${r.alnum(20)}.${r.alnum(4)}.acc_${r.lowerAlnum(12)}.${r.base64Of(48)}`],
  ["jwt", jwt],
];

const monitoring = [
  [
    "grafana",
    (r) => `glsa_${r.alnum(32)}_${r.hex(8)}`,
    (r) => `glc_${json64({ o: r.number(6), n: "stack-metrics", k: r.alnum(24), m: { r: "us" } })}`,
    (r) => json64({ k: r.alnum(32), n: "dashboards", id: 1 }),
  ],
  [
    "sentry",
    (r) => `sntryu_${r.hex(64)}`,
    (r) =>
      `sntrys_${json64({ iat: r.between(1.7e9, 1.8e9), url: "https://sentry.io", region_url: "https://us.sentry.io", org: "acme" })}_${r.base64Of(32).slice(0, 43)}`,
  ],
  ["new-relic", (r) => `NRAK-${r.upperAlnum(27)}`, (r) => `NRII-${r.alnum(32)}`],
  ["dynatrace", (r) => `dt0c01.${r.base32(24)}.${r.base32(64)}`],
  ["posthog", (r) => `phx_${r.alnum(47)}`],
  ["launchdarkly", (r) => `api-${r.uuid()}`],
];

const applications = [
  ["notion", (r) => `ntn_${r.number(11)}${r.alnum(35)}`, (r) => `secret_${r.alnum(43)}`],
  ["linear", (r) => `lin_api_${r.alnum(40)}`],
  ["airtable", (r) => `pat${r.alnum(14)}.${r.hex(64)}`],
  ["figma", (r) => `figd_${r.urlSafe(40)}`],
  ["hubspot", (r) => `pat-${r.pick(["na1", "eu1"])}-${r.uuid()}`],
  ["typeform", (r) => `tfp_${r.alnum(44)}_${r.alnum(14)}`],
  ["dropbox", (r) => `sl.${r.urlSafe(135)}`],
  ["adobe", (r) => `p8e-${r.alnum(32)}`],
  ["frame-io", (r) => `fio-u-${r.urlSafe(64)}`],
  ["contentful", (r) => `CFPAT-${r.urlSafe(43)}`],
  ["mapbox", (r) => `sk.${jsonUrl64({ u: "acme-maps", a: r.lowerAlnum(25) })}.${r.urlSafe(22)}`],
  ["maxmind", (r) => `${r.alnum(6)}_${r.alnum(29)}_mmk`],
  ["apify", (r) => `apify_api_${r.alnum(36)}`],
  ["intra42", (r) => `s-s4t2ud-${r.hex(64)}`],
  ["settlemint", (r) => `sm_${r.pick("pas")}at_${r.alnum(16)}`],
];

const rows = [models, codeAndPackages, clouds, payments, messaging, dataAndSecrets, monitoring, applications].flat();

export const tokens = rows.flatMap(([service, ...generators]) =>
  generators.map((generate) => ({
    service,
    make(r) {
      const made = generate(r);
      return typeof made === "string" ? { text: made, secret: made } : made;
    },
  })),
);

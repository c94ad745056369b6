// Text around a vendor token, with no label that gives it away.
export default {
  "token-prose": [
    "We found {{token}} in an old commit on the release branch.",
    "Try this one instead: {{token}}, then restart the worker.",
    "| staging | `{{token}}` | rotated in May |",
  ],
  "token-chinese": [
    "我把{{token}}填进去还是报错",
    "刚申请的（{{token}}）额度还没到账",
    "同事给了我一个{{token}}，不知道怎么配置",
  ],
  "token-after-escape": [
    '{"text":"see below\\n\\n{{token}}\\nthanks"}',
    "printf 'ci-bot\\n{{token}}\\n' | ./login.sh",
    "'第二行是新的\\n{{token}}\\n请查收'",
  ],
  "token-log": [
    "2026-02-11T09:14:07Z ERROR upstream rejected {{token}} status=401",
    "\u001b[36mworker.1 |\u001b[0m \u001b[0;33m{{token}}\u001b[m accepted",
    'argv: ["sync","--verbose","{{token}}"]',
  ],
  "token-code": [
    "api = Service('{{token}}', retries=3)",
    'let value = "{{token}}".to_owned();',
    "./publish.sh production {{token}}; echo done",
  ],
};

// Text around a vendor token, with no label that gives it away.
export default {
  "token-prose": [
    "Could you check whether {{token}} has been revoked yet?",
    "It stopped working overnight ({{token}}), any idea why?",
    '- [ ] replace "{{token}}" before the launch',
  ],
  "token-chinese": [
    "线上用的是{{token}}别发到群里",
    "麻烦确认「{{token}}」是否过期",
    "配置里写着{{token}}；重启后仍然无效",
  ],
  "token-after-escape": [
    '{"stdout":"ok\\r\\n{{token}}\\r\\n"}',
    "b'Copy this now:\\n{{token}}'",
    '{"message":"{\\"note\\":\\"line one\\\\n{{token}}\\"}"}',
  ],
  "token-log": [
    "Mar  3 11:20:45 web2 sync[812]: using {{token}} for tenant 44",
    "\u001b[31merror\u001b[0m invalid value \u001b[1m{{token}}\u001b[0m",
    'level=debug msg="cache miss" id={{token}} took=4ms',
  ],
  "token-code": [
    'const client = new Client("{{token}}");',
    'fallbacks = ["{{token}}", None]',
    "<param>{{token}}</param>",
  ],
};

// Secrets in logs and sentences, and private-key blocks.
export default {
  "coloured-log": [
    "\u001b[2m2026-03-02T08:15:01Z\u001b[0m \u001b[34mDEBUG\u001b[0m login \u001b[3mtoken\u001b[0m\u001b[2m=\u001b[0m{{hex40}}",
    "{ user: \u001b[32m'admin'\u001b[39m, password: \u001b[32m'{{password}}'\u001b[39m }",
    "\u001b[38;5;208mRoot Token:\u001b[0m \u001b[1m{{uuid}}\u001b[22m",
    "\u001b[0;33mchanged: [db1] => (item={'name': 'app', 'password': '{{password}}'})\u001b[0m",
    "^[[36mdb_password^[[0m={{simple}} ^[[36mpool^[[0m=5",
  ],
  "english-sentence": [
    "Hi, your temporary password is {{simple}}. It expires in 24 hours.",
    "FYI the client secret for the mobile app is `{{urlSafe}}`.",
    'The passphrase is "{{phrase}}" (with the spaces).',
    "I reset the admin password to {{password}} this morning.",
    ["Username: contractor", "Password: {{password}}", "VPN profile attached."],
    "Use {{alnum}} as the API key when it prompts you.",
  ],
  "chinese-sentence": [
    "数据库密码是{{pinyin}}，请不要外传。",
    "跳板机地址 10.8.0.1，用户名 ops，口令：{{password}}。",
    "小程序的AppSecret是{{hex32}}，配到后台就行",
    "Redis 的密码已重置为：{{alnum}}",
    "会议室 WiFi 密码 {{digits}}，连不上找前台",
    "生产库password：{{password}}，只读账号",
  ],
  "private-key": [
    ["Here is the key for the load balancer:", "", "{{key rsa crlf}}", "", "Thanks!"],
    '{"type":"service_account","private_key":"{{key pkcs8 escaped}}\\n","client_email":"etl@example.com"}',
    ["signing:", "  armored: |", "    {{key pgp lines}}"],
    ["$ head -5 server.key", "{{key rsa cut}}"],
    "error: cannot parse {{key ec spaces}} as PEM",
  ],
};

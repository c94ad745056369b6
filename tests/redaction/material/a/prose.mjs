// Secrets in logs and sentences, and private-key blocks.
export default {
  "coloured-log": [
    "\u001b[32mINFO\u001b[0m connecting \u001b[36muser\u001b[0m=sync \u001b[36mpassword\u001b[0m={{password}} \u001b[36mdb\u001b[0m=main",
    '  \u001b[1;34m"client_secret"\u001b[0m\u001b[1;39m: \u001b[0m\u001b[0;32m"{{alnum}}"\u001b[0m\u001b[1;39m,\u001b[0m',
    "\u001b[1mGenerated admin password:\u001b[0m \u001b[33m{{alnum}}\u001b[0m",
    "\u001b[36mweb_1  |\u001b[0m \u001b[31mAuthorization: Bearer {{urlSafe}}\u001b[0m",
    "b'\\x1b[32mconfig loaded\\x1b[0m auth_token=\\x1b[1m{{hex32}}\\x1b[0m\\n'",
  ],
  "english-sentence": [
    "I tried again and my password is {{password}}, but the login page just reloads.",
    "The password for the staging database is {{password}} if you need it.",
    "Unlock the archive with the password '{{phrase}}'.",
    "Root password has been changed to {{password}} on both nodes.",
    "test account -> user: qa7 / pw: {{password}}",
    "Here's the access token: {{urlSafe}}",
  ],
  "chinese-sentence": [
    "测试环境的登录密码为 {{password}}，用完记得改。",
    "【初始密码】{{simple}}，首次登录后请修改",
    "接口密钥：{{hex32}}（仅限内网使用）",
    "我已经把管理员密码改成{{pinyin}}了。",
    "压缩包的解压密码是“{{phrase}}”。",
    "签名秘钥={{alnum}}；算法用HmacSHA256",
  ],
  "private-key": [
    ["$ cat ~/.ssh/id_ed25519", "{{key openssh lines}}", "$ exit"],
    'GITHUB_APP_PEM="{{key rsa escaped}}"',
    ["deploy:", "  identity: |-", "    {{key openssh lines}}", "  host: git.example.com"],
    ["{{key encrypted cut}}", "[output truncated]"],
    ["Bag Attributes: none", "{{key legacy lines}}"],
  ],
};

// Secrets in logs and sentences, and private-key blocks.
export default {
  "coloured-log": [
    "\u001b[90m10:42AM\u001b[0m \u001b[33mWRN\u001b[0m retrying \u001b[36mapi_key=\u001b[0m{{alnum}} \u001b[36mattempt=\u001b[0m2",
    "\u001b[35m.env\u001b[m\u001b[36m:\u001b[m\u001b[32m7\u001b[m\u001b[36m:\u001b[mSMTP_\u001b[01;31m\u001b[KPASSWORD\u001b[m\u001b[K={{simple}}",
    "\u001b[32m✔\u001b[39m API key: \u001b[4m{{hex32}}\u001b[24m",
    "\u001b[32m+REDIS_PASSWORD={{bare}}\u001b[m",
    '{"line":"\\u001b[33mwarn\\u001b[39m using secret=\\u001b[1m{{alnum}}\\u001b[22m"}',
  ],
  "english-sentence": [
    "The password is {{password}} and you will be asked to change it.",
    "Our API key for the sandbox account is {{alnum}}, please don't share it.",
    "The wifi password is “{{phrase}}” as of Monday.",
    "Log in as ops with password {{password}} and open the billing tab.",
    ["- **API token**: `{{hex40}}`", "- **Region**: Frankfurt"],
    "Using generated security password: {{uuid}}",
  ],
  "chinese-sentence": [
    "服务器root密码是{{simple}}麻烦帮忙看下日志",
    "账号：admin　密码：{{pinyin}}",
    "你的访问令牌是 {{urlSafe}}，有效期七天。",
    "邮箱授权码为{{alnum}}，端口用465",
    "備份檔的密碼是「{{password}}」，請妥善保管。",
    "调用时 token 填 {{hex40}} 就可以了",
  ],
  "private-key": [
    ["<key>", "{{key pkcs8 lines}}", "</key>"],
    '{"body":"{\\"pem\\":\\"{{key ec twiceEscaped}}\\"}"}',
    ["tls:", "  key: |", "    {{key ec lines}}", "  verify: true"],
    ["私钥内容如下（太长没贴全）：", "{{key pkcs8 cut}}", "为什么加载失败？"],
    ["String pem =", '    "{{key dsa lines}}\\n" +', '    "";'],
  ],
};

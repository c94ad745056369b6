// Text around a vendor token, with no label that gives it away.
export default {
  "token-prose": [
    "I pasted {{token}} into the form and it still says unauthorised.",
    "The one from last week was {{token}}.",
    ["> **{{token}}**", "", "That is what support sent me."],
  ],
  "token-chinese": [
    "请用{{token}}重新试一下",
    "新的在这里：{{token}}。旧的已经停用",
    "這是正式環境的{{token}}、請勿轉寄",
  ],
  "token-after-escape": [
    '{"output":"created\\n{{token}}\\n"}',
    'expected "", got "\\n{{token}}"',
    '"rows": "name\\tvalue\\nprod\\t{{token}}\\n"',
  ],
  "token-log": [
    "[WARN ] [pool-2-thread-1] quota exceeded for [{{token}}], backing off",
    "\u001b[2m12:00:31\u001b[0m loaded \u001b[38;5;214m{{token}}\u001b[39m from disk",
    "ValueError: could not verify '{{token}}'",
  ],
  "token-code": [
    'svc := vendor.New(ctx, "{{token}}")',
    'assertEquals("{{token}}", settings.current());',
    "// worked on my laptop with {{token}}",
  ],
};

// Secrets in configuration files.
export default {
  yaml: [
    ["production:", "  adapter: postgresql", "  username: store", "  password: {{word}}", "  pool: 10"],
    ["all:", "  vars:", "    ansible_user: ops", "    ansible_become_pass: '{{strong}}'"],
    ["apiVersion: v1", "kind: Secret", "metadata:", "  name: billing", "data:", "  db-password: {{base64Password}}"],
    "database: { host: pg.internal, user: bi, password: {{simple}}, ssl: true }",
    ["backup:", '  encryption_passphrase: "{{phrase}}"  # do not lose this'],
    ["auth:", "  api_keys:", "    - {{alnum}}", "    - {{alnum}}"],
  ],
  "yaml-block": [
    ["oauth:", "  client_secret: |", "    {{urlSafe}}", "  scope: openid"],
    ["- user: replicator", "  password: |-", "    {{password}}", '  host: "%"'],
    ["sts:", "  session_token: >-", "    {{awsSecret}}", "    {{longBase64}}", "  expires: 3600"],
  ],
  "yaml-pair": [
    ["variables:", "- name: signingPassword", "  value: '{{strong}}'"],
    ["- ParameterKey: MasterUserPassword", "  ParameterValue: {{simple}}"],
    ["env:", "  - value: {{alnum}}", "    name: PAYMENTS_API_KEY"],
  ],
  "ini-toml-properties": [
    ["[client]", "user = backup", "password = {{word}}", "host = db1"],
    ["[default]", "aws_secret_access_key = {{awsSecret}}", "region = us-east-2"],
    ["spring.datasource.username=app", "spring.datasource.password={{strong}}"],
    ["[registries.internal]", 'index = "sparse+https://crates.example.com/"', 'token = "{{alnum}}"'],
    ["[Interface]", "Address = 10.8.0.2/32", "PrivateKey = {{base64}}"],
    ["bind 0.0.0.0", "requirepass {{bare}}", "maxmemory 2gb"],
    ["[Service]", 'Environment="BACKUP_PASSWORD={{password}}"', "ExecStart=/usr/local/bin/backup"],
    ["; 支付配置", "mch_id = 1900000109", "api_v3_key = {{hex32}}"],
  ],
  "xml-element": [
    "<security><user-name>erp</user-name><password>{{word}}</password></security>",
    "<ClientSecret><![CDATA[{{strong}}]]></ClientSecret>",
    '<string name="weather_api_key" translatable="false">{{hex32}}</string>',
  ],
  "xml-attribute": [
    '<user username="manager" password="{{password}}" roles="manager-gui"/>',
    '<add key="ClearTextPassword" value="{{password}}" />',
    '<env name="MAILER_PASSWORD" value="{{simple}}" force="true"/>',
    '<oauth consumerName="reports" consumerSecret="{{alnum}}"/>',
  ],
  netrc: [
    "machine git.example.com login ci password {{alnum}}",
    "printf 'machine proxy.example.com\\nlogin build\\npassword {{hex40}}\\n' > ~/.netrc",
  ],
  kubeconfig: [
    ["- name: default", "  user:", "    password: {{hex32}}", "    username: admin"],
    [
      "  user:",
      "    auth-provider:",
      "      name: oidc",
      "      config:",
      "        client-secret: {{alnum}}",
      "        refresh-token: {{urlSafe}}",
    ],
  ],
  "docker-config": [
    ["{", '  "auths": {', '    "registry.example.com": {', '      "auth": "{{basic}}"', "    }", "  }", "}"],
    ["type: kubernetes.io/dockerconfigjson", "data:", "  .dockerconfigjson: {{dockerConfig}}"],
  ],
};

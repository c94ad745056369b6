// Secrets in configuration files.
export default {
  yaml: [
    ["spring:", "  rabbitmq:", "    username: orders", "    password: {{word}}"],
    ["global:", "  smtp_auth_username: alerts", "  smtp_auth_password: '{{strong}}'"],
    ["kind: Secret", "metadata:", "  name: web-tls", "type: kubernetes.io/tls", "data:", "  tls.key: {{base64Key}}"],
    ["    environment:", '      - "DRONE_RPC_SECRET={{hex32}}"', '      - "DRONE_RPC_PROTO=https"'],
    ["wifi:", '  ssid: "Workshop"', '  password: "{{phrase}}"'],
    ["datasource:", "  password: ${DB_PASSWORD:{{simple}}}"],
  ],
  "yaml-block": [
    ["vault:", "  root_token: |-", "    {{uuid}}", "  address: https://vault.example.com"],
    ["smtp:", "  password: >-", "    {{strong}}", "  port: 465"],
    ["data:", "  app.properties: |", "    server.port=8443", "    jdbc.password={{password}}", "    jdbc.pool=8"],
  ],
  "yaml-pair": [
    ["        - name: KAFKA_SASL_PASSWORD", '          value: "{{password}}"'],
    ["envVars:", "  - key: SESSION_SECRET", "    value: {{hex64}}"],
    ["params:", "  - name: registry-token", "    type: string", "    value: {{urlSafe}}"],
  ],
  "ini-toml-properties": [
    ["[inet_http_server]", "port=*:9001", "username=ops", "password={{word}}"],
    ["[Credentials]", "gs_secret_access_key={{awsSecret}}"],
    ["RELEASE_KEY_ALIAS=upload", "storePassword={{password}}", "keyPassword={{password}}"],
    ["[http-basic.private]", 'username = "publisher"', "password = '''{{strong}}'''"],
    ["registry=https://nexus.example.com/repository/npm/", "_auth={{basic}}"],
    ["account work", "host smtp.example.com", "user robot", "password {{password}}"],
    ['resource "aws_db_instance" "main" {', '  username        = "root"', '  master_password = "{{password}}"', "}"],
    ["wx.miniapp.appid=wx5f0c1a2b3c4d5e6f", "wx.miniapp.secret={{hex32}}"],
  ],
  "xml-element": [
    [
      "<server>",
      "  <id>releases</id>",
      "  <username>deployer</username>",
      "  <password>{{password}}</password>",
      "</server>",
    ],
    '<wsse:Password Type="PasswordText">{{password}}</wsse:Password>',
    ["<property>", "  <name>javax.jdo.option.ConnectionPassword</name>", "  <value>{{simple}}</value>", "</property>"],
  ],
  "xml-attribute": [
    '<Connector port="8443" keystoreFile="conf/site.jks" keystorePass="{{simple}}" />',
    '<add key="PaymentGateway:ApiSecret" value="{{alnum}}" />',
    '<input type="hidden" name="access_token" value="{{urlSafe}}">',
    '<machineKey validationKey="{{hex64}}" decryptionKey="{{upperHex}}" validation="SHA1" />',
  ],
  netrc: [
    "default login backup password {{password}}",
    ["machine ftp.example.org", "login uploads", "password {{word}}"],
  ],
  kubeconfig: [
    ["users:", "- name: kubelet-bootstrap", "  user:", "    token: {{bootstrapToken}}"],
    '{"kind":"Config","users":[{"name":"edge","user":{"client-key-data":"{{base64Key}}"}}]}',
  ],
  "docker-config": [
    '{"auths":{"ghcr.io":{"auth":"{{basic}}"}},"detachKeys":"ctrl-e,e"}',
    '"quay.io": { "username": "acme+robot", "password": "{{alnum}}", "email": "ops@example.com" }',
  ],
};

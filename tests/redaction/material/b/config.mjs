// Secrets in configuration files.
export default {
  yaml: [
    ["services:", "  db:", "    image: mysql:8", "    environment:", "      MYSQL_ROOT_PASSWORD: {{word}}"],
    ["connectors:", "  - type: ldap", "    config:", "      bindPW: '{{strong}}'"],
    ["kind: Secret", "type: Opaque", "stringData:", "  admin.password: {{password}}"],
    ["    environment:", "      - TZ=UTC", "      - WORDPRESS_DB_PASSWORD={{password}}"],
    ["signing:", "  key-alias: upload", '  key-store-password: "{{phrase}}"'],
    ["x-shared:", "  redis_password: &redis_password {{alnum}}"],
  ],
  "yaml-block": [
    ["stringData:", "  api-key: |", "    {{hex40}}", "  region: eu"],
    ["archive:", "  passphrase: >", "    {{phrase}}", "  keep: 14"],
    ["cookie_secret:", "  {{base64}}", "cookie_secure: true"],
  ],
  "yaml-pair": [
    ["env:", "  - name: DB_PASSWORD", "    value: {{password}}", "  - name: DB_PORT", '    value: "5432"'],
    ["extraEnv:", '  - { name: WEBHOOK_SECRET, value: "{{alnum}}" }'],
    ["env:", "  - name: ADMIN_TOKEN", "    # move to a sealed secret", "    value: {{hex40}}"],
  ],
  "ini-toml-properties": [
    ["[database]", "NAME   = gitea", "PASSWD = {{word}}"],
    ["[storage]", "type = s3", "secret_access_key = {{awsSecret}}"],
    ["ssl.keystore.location=/etc/kafka/broker.jks", "ssl.keystore.password={{strong}}"],
    ["[[outputs.influxdb_v2]]", '  token = "{{longBase64}}"', '  bucket = "hosts"'],
    ["//npm.example.com/:_authToken={{uuid}}", "always-auth=true"],
    ["network={", '    ssid="Lab-5G"', '    psk="{{phrase}}"', "}"],
    'sasl.jaas.config=org.apache.kafka.common.security.plain.PlainLoginModule required username="ingest" password="{{alnum}}";',
    ["[短信]", "账号 = notice01", "密码 = {{pinyin}}"],
  ],
  "xml-element": [
    "<gpg.passphrase>{{phrase}}</gpg.passphrase>",
    ["<Credentials>", "  <SecretAccessKey>", "    {{awsSecret}}", "  </SecretAccessKey>", "</Credentials>"],
    ["<dict>", "  <key>APIKey</key>", "  <string>{{alnum}}</string>", "</dict>"],
  ],
  "xml-attribute": [
    "<network host=\"smtp.example.com\" userName='mailer' password='{{password}}' />",
    '<property name="hibernate.connection.password" value="{{password}}"/>',
    ["<meta-data", '    android:name="com.example.push.APP_SECRET"', '    android:value="{{hex32}}" />'],
    ['<Resource name="jdbc/crm" username="crm"', '          password="{{word}}" maxTotal="20"/>'],
  ],
  netrc: [
    ["machine api.example.com", "  login dev@example.com", "  password {{uuid}}"],
    "machine artifacts.example.net password {{simple}} login reader",
  ],
  kubeconfig: [
    ["users:", "- name: deployer", "  user:", "    token: {{urlSafe}}"],
    ["- name: kubernetes-admin", "  user:", "    client-key-data: {{base64Key}}"],
  ],
  "docker-config": [
    'DOCKER_AUTH_CONFIG=\'{"auths": {"harbor.example.com": {"auth": "{{basic}}"}}}\'',
    '{"auths":{"acme.azurecr.io":{"identitytoken":"{{urlSafe}}"}}}',
  ],
};

// Secrets in JSON, source code and SQL.
export default {
  json: [
    '{"host": "sftp.example.com", "username": "web", "password": "{{strong}}", "port": 22}',
    '{"token_type":"bearer","access_token":"{{urlSafe}}","expires_in":3599,"refresh_token":"{{hex40}}"}',
    '"parameters": { "adminPassword": { "value": "{{password}}" } }',
    '{"wallet": "main", "passphrase": "{{phrase}}"}',
    '{"应用": "报表", "密钥": "{{hex32}}"}',
  ],
  "json-in-string": [
    'curl -d "{\\"login\\": \\"ops\\", \\"passwd\\": \\"{{bare}}\\"}" https://api.example.com/session',
    'msg="token response" raw="{\\"accessToken\\":\\"{{urlSafe}}\\",\\"ttl\\":7200}"',
    '{"log":"{\\"request\\":\\"{\\\\\\"client_secret\\\\\\":\\\\\\"{{alnum}}\\\\\\"}\\"}"}',
    '{"stdout":"PORT=3000\\nDB_PASSWORD={{simple}}\\nLOG_LEVEL=info\\n","exit":0}',
  ],
  "source-code": [
    'with SSHTunnelForwarder("jump.example.com", ssh_username="ops", ssh_password=\'{{strong}}\') as tunnel:',
    'SECRET_KEY: bytes = b"{{urlSafe}}"',
    "api_token = ENV.fetch('API_TOKEN', '{{hex40}}')",
    "export const signingSecret: string = `{{hex32}}`;",
    ["private val clientSecret: String =", '    "{{urlSafe}}"'],
    'props.put("mail.smtp.password", "{{password}}");',
    'rdb := redis.NewClient(&redis.Options{Addr: "cache:6379", Password: "{{password}}", DB: 0})',
    'let db_password = String::from("{{password}}");',
    'const std::string kAuthToken{"{{alnum}}"};',
    "define( 'DB_PASSWORD', '{{strong}}' );",
    'requests.get(url, auth=HTTPBasicAuth("reporter", "{{password}}"), timeout=10)',
    ["signingConfigs {", "    release {", '        storePassword "{{password}}"', "    }", "}"],
  ],
  sql: [
    "ALTER USER 'root'@'localhost' IDENTIFIED WITH mysql_native_password BY '{{password}}';",
    "CREATE LOGIN etl WITH PASSWORD = N'{{strong}}', CHECK_POLICY = OFF;",
    "SET PASSWORD FOR 'backup'@'10.%' = PASSWORD('{{password}}');",
    "CREATE STAGE raw URL='s3://acme-raw' CREDENTIALS=(AWS_SECRET_KEY='{{awsSecret}}');",
    "SELECT id FROM clients WHERE api_key='{{hex32}}' AND active;",
  ],
};

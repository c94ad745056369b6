// Secrets in JSON, source code and SQL.
export default {
  json: [
    '{"email":"kim@example.com","newPassword":"{{strong}}","remember":true}',
    '{ "Credentials": { "SecretAccessKey": "{{awsSecret}}", "SessionToken": "{{longBase64}}" } }',
    ["{", '  "key": "client_secret",', '  "value": "{{alnum}}",', '  "enabled": true', "}"],
    '{"account": "ops", "totp_secret": "{{base32}}"}',
    '{"用户名": "admin", "密码": "{{pinyin}}"}',
  ],
  "json-in-string": [
    '{"Name":"prod/db","SecretString":"{\\"engine\\":\\"mysql\\",\\"password\\":\\"{{strong}}\\",\\"port\\":3306}"}',
    'String payload = "{\\"appId\\":\\"1042\\",\\"appSecret\\":\\"{{hex32}}\\"}";',
    '{"content":"{\\n  \\"user\\": \\"sync\\",\\n  \\"password\\": \\"{{phrase}}\\"\\n}\\n"}',
    '{"command":"export SERVICE_TOKEN=\\"{{alnum}}\\"\\n./sync.sh"}',
  ],
  "source-code": [
    'client = Minio("s3.example.com", access_key="uploader", secret_key="{{awsSecret}}")',
    "os.environ['COHERE_API_KEY'] = '{{alnum}}'",
    "const jwtSecret = process.env.JWT_SECRET || '{{dashed}}';",
    "const transport = createTransport({ auth: { user: 'bot@example.com', pass: '{{password}}' } });",
    'private const string EncryptionKey = @"{{base64}}";',
    'var client = ApiClient.builder().region("eu").apiKey("{{alnum}}").build();',
    "authToken := `{{hex40}}`",
    'const API_SECRET: &str = "{{alnum}}";',
    'static const char mqtt_password[] = "{{password}}";',
    "'mysql' => ['username' => 'forum', 'password' => '{{strong}}'],",
    'smtp.Credentials = new NetworkCredential("alerts@example.com", "{{password}}");',
    'if (req.body.password === "{{simple}}") grantAdmin(req);',
  ],
  sql: [
    "CREATE USER 'report'@'%' IDENTIFIED BY '{{strong}}';",
    "alter user postgres with encrypted password '{{word}}';",
    "CREATE USER hr_app IDENTIFIED BY {{simple}} DEFAULT TABLESPACE users;",
    "CREATE DATABASE SCOPED CREDENTIAL lake WITH IDENTITY = 'loader', SECRET = '{{base64}}';",
    "UPDATE accounts SET password = '{{phrase}}' WHERE login = 'admin';",
  ],
};

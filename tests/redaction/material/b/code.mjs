// Secrets in JSON, source code and SQL.
export default {
  json: [
    ["{", '  "Smtp": {', '    "User": "mailer",', '    "Pass": "{{strong}}"', "  }", "}"],
    '{"mcpServers":{"search":{"command":"npx","env":{"BRAVE_API_KEY":"{{alnum}}"}}}}',
    '"environment": [{ "name": "DATABASE_PASSWORD", "value": "{{password}}" }]',
    '{"ssid": "Guest", "wifiPassword": {{digits}}}',
    '{"名称":"同步任务","访问令牌":"{{alnum}}"}',
  ],
  "json-in-string": [
    '{"level":"debug","body":"{\\"username\\":\\"ana\\",\\"password\\":\\"{{password}}\\"}"}',
    '{"tool":"http","arguments":"{\\"url\\": \\"https://api.example.com\\", \\"api_key\\": \\"{{alnum}}\\"}"}',
    '<div data-config="{&quot;apiKey&quot;:&quot;{{alnum}}&quot;,&quot;locale&quot;:&quot;en&quot;}"></div>',
    '{"file":"values.yaml","text":"auth:\\n  user: app\\n  password: {{simple}}\\nreplicas: 2\\n"}',
  ],
  "source-code": [
    'conn = psycopg2.connect(host="pg1", user="etl", password="{{password}}", dbname="dw")',
    'app.config["SECRET_KEY"] = "{{hex64}}"',
    'DB_PASSWORD = os.getenv("DB_PASSWORD", "{{password}}")',
    'app.use(session({ secret: "{{phrase}}", resave: false }));',
    'private static final String DB_PWD = "{{password}}";',
    ['dataSource.setUsername("app");', 'dataSource.setPassword("{{password}}");'],
    'hmacSecret := []byte("{{alnum}}")',
    'static let apiKey: String = "{{hex32}}"',
    '#define WIFI_PASSWORD "{{phrase}}"',
    "$cfg['blowfish_secret'] = '{{strong}}';",
    'Connection c = DriverManager.getConnection("jdbc:mysql://db/shop", "root", "{{password}}");',
    'config :shop, ShopWeb.Endpoint, secret_key_base: "{{longBase64}}"',
  ],
  sql: [
    'grant all on wiki.* to wiki@localhost identified by "{{password}}";',
    "CREATE ROLE readonly WITH LOGIN PASSWORD '{{strong}}' VALID UNTIL '2027-01-01';",
    "CREATE USER MAPPING FOR app SERVER legacy OPTIONS (user 'bridge', password '{{password}}');",
    "CHANGE MASTER TO MASTER_HOST='db1', MASTER_USER='repl', MASTER_PASSWORD='{{password}}';",
    "INSERT INTO users (name, password) VALUES ('admin', '{{password}}');",
  ],
};

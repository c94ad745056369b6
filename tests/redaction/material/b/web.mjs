// Secrets in headers, cookies, URLs and connection strings.
export default {
  header: [
    'curl -H "authorization: bearer {{hex40}}" https://api.example.com/me',
    'proxy_set_header Authorization "Basic {{basic}}";',
    "Authorization: ApiKey {{base64}}",
    ["Ocp-Apim-Subscription-Key: {{hex32}}", "Content-Type: application/json"],
    'req.Header.Set("X-Api-Key", "{{alnum}}")',
  ],
  cookie: [
    "Cookie: theme=dark; sessionid={{hex32}}; lang=en",
    "Set-Cookie: .AspNetCore.Identity.Application={{urlSafe}}; path=/; secure; httponly",
    'curl --cookie "auth_token={{hex40}}" https://forum.example.com/inbox',
    'r = requests.get(url, cookies={"session_token": "{{alnum}}"})',
  ],
  url: [
    'client = MongoClient("mongodb+srv://reader:{{percentEncoded}}@cluster0.example.net/?retryWrites=true")',
    "Connecting to amqps://worker:{{word}}@mq.example.com/jobs failed, retrying",
    "origin\thttps://oauth2:{{alnum}}@git.example.com/team/site.git (fetch)",
    '<a href="https://app.example.com/reset?uid=77&amp;token={{hex40}}">Choose a new one</a>',
    "grant_type=client_credentials&client_id=reports&client_secret={{alnum}}&scope=read",
  ],
  "connection-string": [
    "Server=tcp:sql.example.com,1433;Database=crm;User ID=crm_app;Password={{password}};Encrypt=True;",
    "AccountEndpoint=https://acme.documents.azure.com:443/;AccountKey={{longBase64}};",
    "jdbc:postgresql://pg.example.com/ledger?user=ledger&password={{simple}}&ssl=true",
    "sqlplus system/{{simple}}@ora.example.com:1521/XE @migrate.sql",
  ],
  "signed-url": [
    '{"upload":"https://s3.example.com/in/a.zip?X-Amz-Expires=300\\u0026X-Amz-Signature={{hex64}}"}',
    "Trigger: https://prod-12.westeurope.logic.azure.com/workflows/run/invoke?api-version=2016-10-01&sv=1.0&sig={{urlSafe}}",
    "https://acme-1250000000.cos.ap-shanghai.myqcloud.com/a.png?q-sign-algorithm=sha1&q-sign-time=1800000000;1800003600&q-signature={{hex40}}",
    '<img src="https://media.example.com/v/42.jpg?expires=1800000000&amp;signature={{hex64}}">',
  ],
};

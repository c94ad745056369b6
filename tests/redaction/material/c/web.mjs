// Secrets in headers, cookies, URLs and connection strings.
export default {
  header: [
    ["GET /v2/orders HTTP/1.1\r", "Host: api.example.com\r", "Authorization: Bearer {{urlSafe}}\r", "Accept: */*"],
    ["> Proxy-Authorization: Basic {{basic}}", "> User-Agent: curl/8.5.0"],
    "Authorization: SSWS {{urlSafe}}",
    "http POST api.example.com/jobs X-Auth-Token:{{alnum}} name=nightly",
    "headers: [(b'host', b'api.example.com'), (b'x-api-key', b'{{hex32}}')]",
  ],
  cookie: [
    "cookie: _ga=GA1.2.1804289383.1700000000; PHPSESSID={{hex32}}",
    "< set-cookie: __Host-session={{urlSafe}}; Secure; SameSite=Lax",
    "curl -b 'session={{urlSafe}}; tz=UTC' https://app.example.com/export",
    'headers = {"User-Agent": "Mozilla/5.0", "Cookie": "uid=8841; SESSDATA={{hex32}}"}',
  ],
  url: [
    "DATABASE_URL=postgres://app:{{percentEncoded}}@db.example.com:5432/app?sslmode=require",
    "export https_proxy=http://jdoe:{{simple}}@proxy.corp.example:3128",
    "ffplay rtsp://admin:{{bare}}@192.168.1.64:554/stream1",
    '10.0.0.4 - - [12/Mar/2026:10:01:44 +0000] "GET /feed?user=12&access_token={{urlSafe}} HTTP/1.1" 200 512',
    "otpauth://totp/Acme:ops@example.com?secret={{base32}}&issuer=Acme",
  ],
  "connection-string": [
    'pyodbc.connect("DRIVER={ODBC Driver 18 for SQL Server};SERVER=dw;UID=bi;PWD={{password}}")',
    "Endpoint=sb://acme.servicebus.windows.net/;SharedAccessKeyName=send;SharedAccessKey={{base64}}",
    "primary_conninfo = 'host=10.0.0.5 port=5432 user=standby password={{bare}} sslmode=prefer'",
    'db, err := sql.Open("mysql", "shop:{{simple}}@tcp(10.0.0.9:3306)/shop?parseTime=true")',
  ],
  "signed-url": [
    "https://acme-exports.s3.amazonaws.com/q3.csv?X-Amz-Algorithm=AWS4-HMAC-SHA256&X-Amz-Expires=900&X-Amz-SignedHeaders=host&X-Amz-Signature={{hex64}}",
    "https://acme.blob.core.windows.net/backups/db.bak?sv=2022-11-02&sp=r&se=2027-01-01T00%3A00%3A00Z&sig={{signature}}",
    "![chart](https://cdn.example.com/private/chart.png?Expires=1800000000&Signature={{urlSafe}}&Key-Pair-Id=K2JCJMDEHXQW5F)",
    "Location: https://downloads.example.com/build.tgz?exp=1800000000&hmac={{hex64}}",
  ],
};

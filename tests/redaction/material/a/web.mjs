// Secrets in headers, cookies, URLs and connection strings.
export default {
  header: [
    'fetch(url, { headers: { Authorization: "Bearer {{uuid}}" } });',
    'git -c http.extraheader="AUTHORIZATION: basic {{basic}}" fetch origin',
    "Authorization: Token {{hex40}}",
    "curl --header 'PRIVATE-TOKEN: {{alnum}}' https://git.example.com/api/v4/projects",
    "xhr.setRequestHeader('X-Access-Token', '{{urlSafe}}');",
  ],
  cookie: [
    "Cookie: JSESSIONID={{upperHex}}; remember-me={{base64}}",
    "Set-Cookie: connect.sid=s%3A{{alnum}}.{{signature}}; Path=/; HttpOnly",
    "curl https://shop.example.com/cart -H 'Cookie: laravel_session={{alnum}}' --compressed",
    'document.cookie = "refresh_token={{urlSafe}}; path=/; max-age=86400";',
  ],
  url: [
    "sqlalchemy.url = mysql+pymysql://airflow:{{percentEncoded}}@10.1.4.2/airflow",
    "broker_url = 'redis://:{{alnum}}@cache.example.com:6379/0'",
    "pip install --extra-index-url https://ci:{{urlSafe}}@pypi.example.com/simple acme-core",
    "https://api.example.com/data/2.5/forecast?city=Oslo&apikey={{hex32}}&units=metric",
    ["POST /login", "", "user%5Bemail%5D=lee%40example.com&user%5Bpassword%5D={{percentEncoded}}&commit=1"],
  ],
  "connection-string": [
    '"Default": "Host=pg;Username=shop;Password={{password}};Database=shop"',
    "DefaultEndpointsProtocol=https;AccountName=acmelogs;AccountKey={{longBase64}};EndpointSuffix=core.windows.net",
    "cache.example.com:6380,password={{base64}},ssl=True,abortConnect=False",
    "url: jdbc:oracle:thin:billing/{{simple}}@//ora.example.com:1521/PROD",
  ],
  "signed-url": [
    'wget "https://storage.googleapis.com/acme/model.bin?X-Goog-Algorithm=GOOG4-RSA-SHA256&X-Goog-Signature={{hex64}}&X-Goog-Expires=600"',
    "azcopy copy ./dist 'https://acme.file.core.windows.net/web?sig={{signature}}&sp=rwl&sv=2021-08-06' --recursive",
    "下载地址：https://acme.oss-cn-beijing.aliyuncs.com/report.pdf?Expires=1800000000&Signature={{shortSignature}}，一小时内有效",
    "GET /bucket/photo.jpg?X-Amz-Security-Token={{signature}}&X-Amz-Expires=60 403",
  ],
};

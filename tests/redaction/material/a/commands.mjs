// Secrets in scripts, env files and command lines.
export default {
  shell: [
    "export MYSQL_PWD='{{strong}}' && mysqldump shop > shop.sql",
    "REDISCLI_AUTH={{alnum}} redis-cli -h cache.internal ping",
    'readonly GPG_PASSPHRASE="{{phrase}}"',
    'DB_PASS="${DB_PASS:-{{bare}}}"',
    "echo '{{password}}' | docker login registry.example.com -u ci --password-stdin",
    "setenv ORACLE_PASSWORD {{bare}}",
    ["+ export TF_VAR_db_password={{bare}}", "+ terraform apply -auto-approve"],
  ],
  powershell: [
    '$env:AZURE_CLIENT_SECRET = "{{urlSafe}}"',
    '$cred = New-Object PSCredential("CORP\\svc_backup", (ConvertTo-SecureString -String "{{password}}" -AsPlainText -Force))',
    "Set-Item -Path Env:DEPLOY_TOKEN -Value '{{alnum}}'",
    'Publish-Module -Name Acme.Tools -NuGetApiKey "{{uuid}}" -Verbose',
    [
      "$params = @{",
      "    SmtpServer = 'mail.corp.example'",
      "    Password   = '{{strong}}'",
      "    Port       = 587",
      "}",
    ],
  ],
  dockerfile: [
    ["FROM mariadb:11", "ENV MARIADB_ROOT_PASSWORD {{bare}}", "COPY init.sql /docker-entrypoint-initdb.d/"],
    ['ARG ARTIFACTORY_PASSWORD="{{password}}"', "RUN ./gradlew assemble"],
    ["ENV APP_ENV=production \\", "    APP_SECRET={{hex32}} \\", "    APP_PORT=8080"],
    'ENTRYPOINT ["java", "-Dspring.datasource.password={{bare}}", "-jar", "/app.jar"]',
  ],
  env: [
    ["DB_HOST=10.0.3.12", "DB_USER=shop", "DB_PASSWORD={{word}}", "DB_NAME=shop"],
    ["APP_KEY=base64:{{base64}}", "APP_DEBUG=false"],
    'LDAP_BIND_PW="{{password}}"  # service account',
    ["# old value, keep until Friday", "#ELASTIC_PASSWORD={{password}}"],
    ["AWS_REGION=eu-west-1", "AWS_SECRET_ACCESS_KEY={{awsSecret}}"],
    "ALGOLIA_ADMIN_KEY={{hex32}}",
  ],
  "client-flag": [
    "mongosh --host mongo.internal -u root -p {{bare}} --authenticationDatabase admin",
    "curl -u admin:{{bare}} https://search.example.com:9200/_cat/indices",
    "sshpass -p '{{strong}}' ssh ops@bastion.example.com uptime",
    "helm repo add acme https://charts.example.com --username ci --password '{{strong}}'",
    "openssl pkcs12 -export -in site.crt -inkey site.key -out site.p12 -passout pass:{{bare}}",
    "mvn sonar:sonar -Dsonar.projectKey=billing -Dsonar.token={{hex40}}",
    'ldapsearch -x -D "cn=admin,dc=example,dc=org" -w {{bare}} -b dc=example,dc=org',
  ],
};

// Secrets in scripts, env files and command lines.
export default {
  shell: [
    ["export PGPASSWORD='{{strong}}'", "psql -h db.internal -U reports -c 'select 1'"],
    "DD_API_KEY={{hex32}} DD_SITE=datadoghq.eu bash install_agent.sh",
    '  local keystore_pass="{{phrase}}"',
    ': "${ADMIN_PASSWORD:={{bare}}}"',
    'echo "deploy:{{bare}}" | sudo chpasswd',
    "aws configure set aws_secret_access_key {{awsSecret}} --profile staging",
    'echo "JWT_SIGNING_KEY={{base64}}" >> "$GITHUB_ENV"',
  ],
  powershell: [
    "$Env:SQLCMDPASSWORD='{{strong}}'; sqlcmd -S sql01 -U sa",
    '$pw = "{{password}}" | ConvertTo-SecureString -AsPlainText -Force',
    'setx OCTOPUS_API_KEY "{{alnum}}" /M',
    "Invoke-Sqlcmd -ServerInstance sql02 -Username etl -Password '{{strong}}' -InputFile .\\load.sql",
    ["@echo off", 'set "FTP_PASSWORD={{simple}}"', "call upload.bat"],
  ],
  dockerfile: [
    ["FROM postgres:16", "ENV POSTGRES_PASSWORD {{simple}}", "EXPOSE 5432"],
    ["Step 4/11 : ARG COMPOSER_AUTH_TOKEN={{hex40}}", " ---> Using cache"],
    "ENV RABBITMQ_DEFAULT_USER=broker RABBITMQ_DEFAULT_PASS={{word}}",
    'CMD ["redis-server", "--appendonly", "yes", "--requirepass", "{{simple}}"]',
  ],
  env: [
    ["GF_SECURITY_ADMIN_USER=admin", "GF_SECURITY_ADMIN_PASSWORD={{word}}"],
    ["NEXTAUTH_SECRET={{base64}}", "NEXTAUTH_URL=https://app.example.com"],
    "WALLET_PASSPHRASE='{{phrase}}'",
    "./deploy/.env.prod:14:BROKER_PASSWD={{password}}",
    ["TENCENTCLOUD_REGION=ap-guangzhou\r", "TENCENTCLOUD_SECRET_KEY={{alnum}}\r", ""],
    "AZURE_OPENAI_KEY={{hex32}}",
  ],
  "client-flag": [
    "mysqldump --single-transaction -uadmin -p'{{strong}}' crm | gzip > crm.sql.gz",
    'curl -k -u "elastic:{{password}}" -XGET https://es.example.com/_cluster/health',
    "docker login -u builder -p {{bare}} harbor.example.com",
    "wget --user=mirror --password={{bare}} https://files.example.com/nightly.tar.gz",
    'gpg --batch --yes --passphrase "{{phrase}}" -d backup.tar.gpg',
    "kubectl create secret generic pg --from-literal=username=app --from-literal=password='{{password}}'",
    "sqlcmd -S tcp:sql.example.com,1433 -U sa -P '{{password}}' -Q \"SELECT @@VERSION\"",
  ],
};

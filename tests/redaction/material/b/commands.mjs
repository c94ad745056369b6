// Secrets in scripts, env files and command lines.
export default {
  shell: [
    ["export RESTIC_PASSWORD='{{strong}}'", "restic -r /srv/backups snapshots"],
    "CLOUDFLARE_API_TOKEN={{urlSafe}} npx wrangler deploy",
    'declare -x BORG_PASSPHRASE="{{phrase}}"',
    "export SESSION_SECRET=${SESSION_SECRET:-{{hex40}}}",
    "echo '{{password}}' | sudo -S systemctl restart nginx",
    "set -gx MISTRAL_API_KEY {{alnum}}",
    "heroku config:set RAILS_ENV=production SECRET_KEY_BASE={{hex64}} -a storefront",
  ],
  powershell: [
    "[string]$ApiKey = '{{hex32}}'",
    "$secure = ConvertTo-SecureString '{{strong}}' -AsPlainText -Force",
    '[Environment]::SetEnvironmentVariable("NUGET_API_KEY", "{{uuid}}", "User")',
    "Connect-VIServer -Server vcenter.corp.example -User administrator -Password {{bare}}",
    '$headers = @{ "X-ApiKey" = "{{alnum}}"; Accept = "application/json" }',
  ],
  dockerfile: [
    ["FROM python:3.12-slim", "ENV FLASK_SECRET_KEY {{hex32}}", 'CMD ["gunicorn", "app:app"]'],
    ["ARG NPM_TOKEN={{uuid}}", "RUN npm ci --omit=dev"],
    ['ENV MINIO_ROOT_USER="storage" \\', '    MINIO_ROOT_PASSWORD="{{phrase}}"'],
    "RUN useradd -m dev && echo 'dev:{{password}}' | chpasswd",
  ],
  env: [
    ["MAIL_USERNAME=noreply@example.com", "MAIL_PASSWORD={{word}}", "MAIL_ENCRYPTION=tls"],
    "N8N_ENCRYPTION_KEY={{base64}}",
    'SMTP_PASS="{{phrase}}" # rotated in March',
    ["-KEYCLOAK_ADMIN_PASSWORD={{password}}", "+KEYCLOAK_ADMIN_PASSWORD={{password}}"],
    ["OSS_ENDPOINT=oss-cn-hangzhou.aliyuncs.com", "OSS_ACCESS_KEY_SECRET={{alnum}}"],
    "MEILI_MASTER_KEY={{urlSafe}}",
  ],
  "client-flag": [
    "mysql -h 10.2.0.8 -u root -p{{bare}} orders",
    "curl -sS --user 'jenkins:{{hex32}}' -X POST https://ci.example.com/job/site/build",
    "redis-cli -h 10.0.0.7 -p 6379 -a {{bare}} info memory",
    ["influx write --org acme --bucket metrics \\", "  --token {{longBase64}} \\", "  --file points.lp"],
    "keytool -list -keystore release.jks -storepass {{simple}}",
    "helm upgrade cache bitnami/redis --set auth.password={{simple}},replica.replicaCount=2",
    "az login --service-principal -u {{public uuid}} -p {{alnum}} --tenant acme.example",
  ],
};

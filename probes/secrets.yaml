# A secret scanner counts once it is set up or run. Being listed among the tools to install is not enough.
- {kind: secret_scanner, value: gitleaks, runs: gitleaks, uses: gitleaks, files: [/.gitleaks.toml, /gitleaks.toml]}
- kind: secret_scanner
  value: gitleaks
  files: [/.github/workflows/*.yml, /.github/workflows/*.yaml]
  contains: "VALIDATE_GITLEAKS: true"
- {kind: secret_scanner, value: trufflehog, runs: trufflehog, uses: trufflehog}
- kind: secret_scanner
  value: detect-secrets
  runs: [detect-secrets, detect-secrets-hook]
  uses: detect-secrets
  files: /.secrets.baseline
- kind: secret_scanner
  value: ggshield
  runs: ggshield
  uses: [ggshield, gitguardian]
  files: [/.gitguardian.yaml, /.gitguardian.yml]
- kind: secret_scanner
  value: secretlint
  runs: secretlint
  uses: secretlint
  files: [/.secretlintrc, /.secretlintrc.json, /.secretlintrc.yml, /.secretlintrc.yaml, /.secretlintrc.js]

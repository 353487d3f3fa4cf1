# How commits and pull requests are written, where the tree says so. Git history is read only if no row finds a convention.
- kind: commit_convention
  value: Conventional Commits
  files: [/commitlint.config.*, /.commitlintrc, /.commitlintrc.*, /package.json]
  contains: "@commitlint/config-conventional"
  uses: [conventional-pre-commit, action-conventional-commits, cocogitto-action]
- {kind: commit_convention, value: Conventional Commits, files: /cog.toml}
- {kind: commit_convention, value: Conventional Commits, files: [/pyproject.toml, /.cz.*, /cz.*], contains: cz_conventional_commits}
- {kind: commit_convention, value: Conventional Commits, files: /.gitlint, contains: contrib-title-conventional-commits}
# It works out the next version from them.
- {kind: commit_convention, value: Conventional Commits, files: release-please-config.json, uses: release-please-action}

- kind: pull_request_title
  value: Conventional Commits
  files: /.github/semantic.yml
  uses: [action-semantic-pull-request, pr-conventional-commits, conventional-pr-title]

- {kind: commit_sign_off, value: --signoff, files: [/.github/dco.yml, /DCO, /DCO.txt, /DCO.md], uses: [/dco, actions-dco]}
- {kind: commit_sign_off, value: --signoff, files: [/CONTRIBUTING.*, /.github/CONTRIBUTING.*], contains: ["Signed-off-by:"]}

- kind: pull_request_template
  files:
    - /.github/pull_request_template.md
    - /.github/pull_request_template/*.md
    - /pull_request_template.md
    - /docs/pull_request_template.md
    - /.gitlab/merge_request_templates/default.md

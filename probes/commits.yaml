# What the tree says about commits and pull requests. For the shape of subjects, git history is read only where no row
# here finds one.
- {kind: commit_convention, value: Conventional Commits, uses: [conventional-pre-commit, action-conventional-commits]}
- {kind: commit_convention, value: Conventional Commits, files: /cog.toml, uses: cocogitto-action}
- kind: commit_convention
  value: Conventional Commits
  files: [/commitlint.config.*, /.commitlintrc, /.commitlintrc.*, /package.json, /.gitlint, /pyproject.toml, /.cz.*, /cz.*]
  contains: ["@commitlint/config-conventional", contrib-title-conventional-commits, cz_conventional_commits]
# release-please works out the next version from them.
- {kind: commit_convention, value: Conventional Commits, uses: release-please-action, files: release-please-config.json}

- {kind: pull_request_title, value: Conventional Commits, files: /.github/semantic.yml}
- {kind: pull_request_title, value: Conventional Commits, uses: [action-semantic-pull-request, pr-conventional-commits, conventional-pr-title]}

# A guide's demand for it is read in conventions/sign_off.py. A copy of the certificate is often left over.
- {kind: commit_sign_off, value: --signoff, uses: [/dco, actions-dco], files: /.github/dco.yml}

# Release tools. Their settings count at the top of the repository; further down they are often a mirror's or a sample's.
- {kind: release_tool, value: goreleaser, files: [/.goreleaser.yml, /.goreleaser.yaml]}
- kind: release_tool
  value: goreleaser
  files: [/.goreleaser*.yml, /.goreleaser*.yaml, /goreleaser.yml, /goreleaser.yaml, /.config/goreleaser.yml, /.config/goreleaser.yaml, /.goreleaser/]
  uses: goreleaser-action
  runs: goreleaser release
- kind: release_tool
  value: semantic-release
  files: [/.releaserc, /.releaserc.*, /release.config.js, /release.config.cjs, /release.config.mjs, /release.config.ts]
  dependency: semantic-release
  uses: semantic-release-action
  runs: npx semantic-release
- {kind: release_tool, value: python-semantic-release, files: pyproject.toml, key: tool.semantic_release, uses: python-semantic-release}
- kind: release_tool
  value: release-please
  files: [release-please-config.json, .release-please-manifest.json, /.github/release-please.yml]
  uses: release-please
- {kind: release_tool, value: changesets, files: .changeset/config.json, uses: changesets/action, runs: [changeset version, changeset publish]}
- {kind: release_tool, value: release-it, files: /.release-it.*, dependency: release-it, runs: release-it}
# Many a workspace has it only to run tasks.
- {kind: release_tool, value: lerna, files: /lerna.json, contains: ['"publish"', '"conventionalCommits"'], runs: [lerna publish, lerna version]}
- {kind: release_tool, value: np, files: /.np-config.*, dependency: np}
- {kind: release_tool, value: bumpp, files: [/bump.config.ts, /bump.config.js], dependency: bumpp, runs: bumpp}
- {kind: release_tool, value: cargo-release, files: /release.toml, runs: cargo release}
- {kind: release_tool, value: cargo-release, files: Cargo.toml, contains: [metadata.release], runs: cargo-release}
- {kind: release_tool, value: cargo-dist, files: [/dist-workspace.toml, /dist.toml]}
- {kind: release_tool, value: cargo-dist, files: /Cargo.toml, key: workspace.metadata.dist}
- {kind: release_tool, value: release-plz, files: [/release-plz.toml, /.release-plz.toml], uses: release-plz, runs: release-plz}
- {kind: release_tool, value: jreleaser, files: [/jreleaser.yml, /jreleaser.yaml, /jreleaser.toml, /jreleaser.json], uses: jreleaser}
- {kind: release_tool, value: jreleaser, files: [/pom.xml, /build.gradle, /build.gradle.kts], contains: jreleaser}
- {kind: release_tool, value: maven-release, files: /pom.xml, contains: maven-release-plugin, runs: ["mvn release:perform", "mvnw release:perform"]}
- {kind: release_tool, value: bump-my-version, files: [/.bumpversion.cfg, /.bumpversion.toml], runs: [bump-my-version, bump2version, bumpversion]}
- {kind: release_tool, value: bump-my-version, files: /pyproject.toml, contains: ["[tool.bumpversion"]}
- {kind: release_tool, value: towncrier, files: [towncrier.toml, pyproject.toml], key: tool.towncrier}
# Its settings are often left over, and it only writes notes, so something has to run it.
- {kind: release_tool, value: git-cliff, uses: git-cliff, runs: [git-cliff, git cliff]}
# It often only prompts for commit messages or checks them, so it has to be set up to bump the version.
- {kind: release_tool, value: commitizen, files: [/pyproject.toml, /.cz.toml, /cz.toml], key: tool.commitizen.version_files, uses: commitizen-action, runs: cz bump}
- {kind: release_tool, value: commitizen, files: [/.cz.json, /cz.json, /.cz.yaml, /cz.yaml], key: commitizen.version_files}
- {kind: release_tool, value: release-drafter, files: [/.github/release-drafter.yml, /.github/release-drafter.yaml], uses: release-drafter}
# A Fastfile may only build, test or take screenshots.
- kind: release_tool
  value: fastlane
  files: ["**/fastlane/Fastfile", "**/.fastlane/Fastfile"]
  contains: [upload_to_, deliver, pilot, supply, testflight, pod_push, github_release, app_distribution, appcenter_upload, "lane :release", "lane :beta", "lane :deploy", "lane :publish"]
- {kind: release_tool, value: autopub, files: /pyproject.toml, key: tool.autopub, uses: autopub-action}
- {kind: release_tool, value: craft, files: /.craft.yml, key: targets}
- {kind: release_tool, value: chart-releaser, uses: chart-releaser, runs: [cr upload, cr package]}

# CI systems.
- {kind: ci, value: github-actions, files: [/.github/workflows/*.yml, /.github/workflows/*.yaml]}
- {kind: ci, value: forgejo-actions, files: [/.forgejo/workflows/*.yml, /.forgejo/workflows/*.yaml]}
- {kind: ci, value: gitea-actions, files: [/.gitea/workflows/*.yml, /.gitea/workflows/*.yaml]}
- {kind: ci, value: gitlab-ci, files: [/.gitlab-ci.yml, /.gitlab-ci.yaml]}
- {kind: ci, value: circleci, files: [/.circleci/config.yml, /.circleci/config.yaml]}
- {kind: ci, value: jenkins, files: [Jenkinsfile, Jenkinsfile.*, /Jenkinsfile_*, /Jenkinsfile-*, "*.jenkinsfile"]}
- kind: ci
  value: azure-pipelines
  files:
    - "*azure-pipeline*.yml"
    - "*azure-pipeline*.yaml"
    - /.azure-pipelines/**/*.yml
    - /azure-pipelines/**/*.yml
    - /.azuredevops/pipelines/*.yml
    - /.vsts-ci.yml
# Bazel's own CI reads .bazelci and runs on Buildkite.
- {kind: ci, value: buildkite, files: [/.buildkite/, /buildkite.yml, /buildkite.yaml, /buildkite/pipeline.yml, /.bazelci/*.yml]}
- {kind: ci, value: travis, files: [/.travis.yml]}
- {kind: ci, value: appveyor, files: [/appveyor.yml, /.appveyor.yml]}
- {kind: ci, value: drone, files: [/.drone.yml, /.drone.yaml, /.drone.jsonnet, /.drone.star]}
- {kind: ci, value: woodpecker, files: [/.woodpecker.yml, /.woodpecker.yaml, /.woodpecker/*.yml, /.woodpecker/*.yaml]}
- {kind: ci, value: bitbucket-pipelines, files: [/bitbucket-pipelines.yml]}
- {kind: ci, value: cirrus, files: [/.cirrus.yml, /.cirrus.yaml, /.cirrus.star]}
- {kind: ci, value: teamcity, files: [/.teamcity/]}

# The order is the ranking: what provides every tool comes before what provides one language's.
- {kind: env_manager, value: devbox, files: /devbox.json}

- {kind: env_manager, value: devenv, files: /devenv.nix}

# A flake may only package the project.
- {kind: env_manager, value: nix, files: /flake.nix, contains: [devShell, mkShell]}
- {kind: env_manager, value: nix, files: /shell.nix}

- kind: env_manager
  value: mise
  files: [/mise.toml, /.mise.toml, /mise/config.toml, /.mise/config.toml, /.config/mise.toml,
          /.config/mise/config.toml]

- {kind: env_manager, value: asdf, files: /.tool-versions}

- {kind: env_manager, value: pixi, files: [/pixi.toml, /pixi.lock]}

- {kind: env_manager, value: uv, files: /uv.lock}

- {kind: env_manager, value: poetry, files: /poetry.lock}
- {kind: env_manager, value: poetry, files: /pyproject.toml, key: tool.poetry}

- {kind: env_manager, value: pdm, files: /pdm.lock}

- {kind: env_manager, value: pipenv, files: /Pipfile}

- {kind: env_manager, value: conda, files: [/environment.yml, /environment.yaml], key: dependencies}

- {kind: env_manager, value: nvm, files: /.nvmrc}

- {kind: env_manager, value: direnv, files: /.envrc}

- {kind: env_manager, value: devcontainer, files: [/.devcontainer.json, /.devcontainer/**/devcontainer.json]}

- {kind: manifest, files: [/GNUmakefile, /Makefile]}

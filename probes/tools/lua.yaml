# Lua's tools.

ecosystems:
  - name: lua
    rank: 220
    manifests: ["*.rockspec"]
    languages: [lua]
    package_manager: luarocks
    one_project: true

test_files:
  - languages: [lua]
    names: ["*_spec.lua", "*_test.lua"]
    matches: '(?i)\b(describe|it)\b|test'
    match: [lua/cart_spec.lua]

tools:
  - programs: [busted, vusted]
    languages: [lua]
    rules:
      - does: [test]
        any_arguments: true
        match: [busted, vusted]
        not_match: [busted --version]
    usual:
      - run: busted
        ecosystem: lua
        when:
          - {file: .busted}
          - {file: spec/*_spec.lua}
    single_test:
      - tool: busted
        run: busted path/to/file_spec.lua

  - programs: [luarocks]
    languages: [lua]
    rules:
      - subcommands: [upload]
        does: [publish]
        any_arguments: true
        match: [luarocks upload]
        not_match: [luarocks test]
      - subcommands: [test]
        does: [test]
        any_arguments: true
        match: [luarocks test]
        not_match: [luarocks upload]

  - programs: [luacheck, selene]
    languages: [lua]
    rules:
      - subcommands: [generate-*, update-*]
        does: [rewrite]
        any_arguments: true
        match: [selene generate-roblox-std]
        not_match: [luacheck .]
      - does: [lint]
        any_arguments: true
        match: [luacheck ., selene .]
        not_match: [selene generate-roblox-std]
    usual:
      - run: luacheck .
        when: [{file: .luacheckrc}]
      - run: selene .
        when: [{file: selene.toml}]

  - programs: [stylua]
    languages: [lua]
    options: {flags: [-q, --quiet]}
    rules:
      - arguments: [--check, -c]
        does: [format]
        any_arguments: true
        match: [stylua --check]
        not_match: [stylua lua]
      - does: [rewrite]
        any_arguments: true
        formats_operands: true
        match: [stylua lua]
        not_match: [stylua --check]
    usual:
      - run: stylua --check .
        when: [{file: "*stylua.toml"}]

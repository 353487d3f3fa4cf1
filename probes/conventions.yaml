# Files in which a project declares which of its parts may import which.
- {kind: layer_rules, files: [.importlinter, tach.toml, packwerk.yml, .go-arch-lint.yml, arch-go.yml, phparkitect.php, sheriff.config.ts]}
- {kind: layer_rules, files: pyproject.toml, key: tool.importlinter.contracts}
- {kind: layer_rules, files: [/setup.cfg, /tox.ini], contains: "[importlinter:contract"}
- {kind: layer_rules, files: [deptrac.yaml, deptrac.yml, deptrac.php, deptrac.config.php, depfile.yaml]}
- {kind: layer_rules, files: [.dependency-cruiser.js, .dependency-cruiser.cjs, .dependency-cruiser.mjs, .dependency-cruiser.json], contains: forbidden}
- {kind: layer_rules, files: ["import-control*.xml"], contains: <import-control}
# Nx starts every workspace with one constraint that allows everything, so only a named tag counts.
- kind: layer_rules
  files: [/eslint.config.*, /.eslintrc*]
  contains: [boundaries/element-types, boundaries/dependencies, no-restricted-paths, "'scope:", '"scope:', "'type:", '"type:']
- {kind: layer_rules, files: /turbo.json, key: boundaries.tags}
- kind: layer_rules
  files: ["Arch*Test.java", "Arch*Tests.java", "*ArchitectureTest.java", "Arch*Test.kt", "*KonsistTest.kt", "Arch*Tests.cs"]
  contains: [com.tngtech.archunit, com.lemonappdev.konsist, NetArchTest, ArchUnitNET]

# Files that ban APIs, where probes/tools/bans.yaml cannot read the names.
- {kind: ban_list, files: ["BannedSymbols*.txt", "forbidden-apis*.txt", "forbiddenApis*.txt", "forbidden*signatures.txt"]}
- {kind: ban_list, files: ["checkstyle*.xml"], contains: [illegalPkgs, illegalClasses]}
- {kind: ban_list, files: [/phpstan*.neon, /phpstan*.neon.dist], contains: ["disallowedFunctionCalls:", "disallowedMethodCalls:", "disallowedNamespaces:"]}
- {kind: ban_list, files: [/phpcs.xml, /phpcs.xml.dist, /.phpcs.xml.dist], contains: 'name="forbiddenFunctions"'}
- {kind: ban_list, files: [/.flake8, /setup.cfg, /tox.ini], contains: banned-modules}
- {kind: ban_list, files: [/.semgrep.yml, /.semgrep.yaml], key: rules}

# Settings that fail a run whose tests all pass. The value is the setting's name.
- {kind: coverage_floor, value: fail_under, files: /pyproject.toml, key: tool.coverage.report.fail_under}
- {kind: coverage_floor, value: fail_under, files: [/.coveragerc, /setup.cfg], contains: fail_under}
- {kind: coverage_floor, value: --cov-fail-under, files: [/pyproject.toml, /pytest.ini, /tox.ini], contains: --cov-fail-under}
- {kind: coverage_floor, value: coverageThreshold, files: [/jest.config.*, /package.json], contains: coverageThreshold}
- {kind: coverage_floor, value: thresholds, files: /vitest.config.*, contains: "thresholds:"}
- {kind: coverage_floor, value: minimum_coverage, files: [/.simplecov, /spec/*_helper.rb, /test/test_helper.rb], contains: minimum_coverage}
- {kind: coverage_floor, value: violationRules, files: [/build.gradle, /build.gradle.kts], contains: violationRules}
- {kind: fatal_warnings, value: filterwarnings, files: /pyproject.toml, key: tool.pytest.ini_options.filterwarnings, contains: ['"error",', '"error"]', "'error',", "'error']"]}
- {kind: fatal_warnings, value: filterwarnings, files: /pyproject.toml, key: tool.pytest.filterwarnings, contains: ['"error",', '"error"]', "'error',", "'error']"]}
- {kind: fatal_warnings, value: failOnWarning, files: [/phpunit.xml, /phpunit.xml.dist, /phpunit.dist.xml], contains: 'failOnWarning="true"'}

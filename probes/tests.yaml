# Test frameworks that are set up. One becomes a fact only where the repository has tests that it could run.
- {kind: test_framework, value: pytest, files: [pytest.ini, .pytest.ini, pytest.toml, .pytest.toml, conftest.py], dependency: pytest, runs: pytest}
- {kind: test_framework, value: pytest, files: pyproject.toml, key: tool.pytest}
- {kind: test_framework, value: pytest, files: [/tox.ini, /setup.cfg], contains: pytest}

- kind: test_framework
  value: vitest
  files: [vitest.config.*, vitest.workspace.*]
  dependency: vitest
- kind: test_framework
  value: jest
  files: jest.config.*
  dependency: [jest, jest-expo]
  runs: react-scripts test
- {kind: test_framework, value: mocha, files: .mocharc.*, dependency: mocha}
- {kind: test_framework, value: jasmine, dependency: [jasmine, jasmine-core]}
- {kind: test_framework, value: ava, dependency: ava}
- {kind: test_framework, value: playwright, files: playwright.config.*}
- {kind: test_framework, value: cypress, files: [cypress.config.*, cypress.json]}

- {kind: test_framework, value: nextest, files: .config/nextest.toml, runs: cargo nextest}

- {kind: test_framework, value: junit, files: [pom.xml, build.gradle, build.gradle.kts], contains: [junit, spring-boot-starter-test]}
- {kind: test_framework, value: testng, dependency: testng}
- {kind: test_framework, value: scalatest, dependency: scalatest}
- {kind: test_framework, value: munit, dependency: munit}

- {kind: test_framework, value: rspec, files: /.rspec, dependency: rspec-rails}
- {kind: test_framework, value: minitest, dependency: minitest}

- {kind: test_framework, value: pest, dependency: pestphp/pest}
- {kind: test_framework, value: phpunit, files: [phpunit.xml, phpunit.xml.dist, phpunit.dist.xml], dependency: phpunit/phpunit}

- {kind: test_framework, value: flutter-test, dependency: [flutter_test, flutter]}
- {kind: test_framework, value: tasty, dependency: tasty}
- {kind: test_framework, value: hspec, dependency: hspec}
- {kind: test_framework, value: googletest, files: CMakeLists.txt, contains: [googletest, "gtest::", "(gtest", gtest_main, gtest_discover]}
- {kind: test_framework, value: catch2, files: CMakeLists.txt, contains: catch2}
- {kind: test_framework, value: ctest, files: CMakeLists.txt, contains: [enable_testing, include(CTest), add_test]}
- {kind: test_framework, value: busted, files: /.busted, runs: busted}

# The build tools and checks of C and C++.

ecosystems:
  - name: cmake
    rank: 250
    manifests: [CMakeLists.txt]
    languages: [c, cpp, objective-c]
    manager_signs:
      - {manager: conan, file: conanfile.py}
      - {manager: conan, file: conanfile.txt}
      - {manager: vcpkg, file: vcpkg.json}
    lock_files: [conan.lock]
    one_project: true

  - name: meson
    rank: 260
    manifests: [meson.build]
    languages: [c, cpp, objective-c]
    manager_signs:
      - {manager: conan, file: conanfile.py}
      - {manager: conan, file: conanfile.txt}
      - {manager: vcpkg, file: vcpkg.json}
    one_project: true

  - name: autotools
    rank: 270
    manifests: [configure.ac, Makefile.am]
    languages: [c, cpp, objective-c]
    one_project: true

test_files:
  - languages: [c, cpp]
    names: [test_*, "*[._-]test.*", "*[._-]tests.*", "*[._-]unittest.*", "*[._-]unittests.*"]
    possible_names: ["test[.-]*", "tests[._-]*"]
    suffixes: [c, cc, cpp, cxx, h, hh, hpp, hxx]
    matches: '(?i)test|assert|check'
    match: [src/cart_unittest.cc]

tools:
  - programs: [clang-tidy, run-clang-tidy, cppcheck, cpplint]
    languages: [c, cpp, objective-c]
    rules:
      - arguments: [-fix, -fix-errors]
        does: [rewrite]
        any_arguments: true
        match: [clang-tidy -fix a.cpp]
        not_match: [clang-tidy]
      - does: [lint]
        any_arguments: true
        match: [clang-tidy, run-clang-tidy]
        not_match: [clang-tidy -fix a.cpp]

  - programs: [clang-format, cmake-format]
    languages: [c, cpp, objective-c]
    rules:
      - arguments: [-i]
        does: [rewrite]
        any_arguments: true
        formats_operands: true
        match: [clang-format -i a.cpp]
        not_match: [clang-format a.cpp]
      - arguments: [--dry-run, -n]
        does: [format]
        any_arguments: true
        match: [clang-format --dry-run -Werror a.cpp]
        not_match: [clang-format a.cpp]
      - does: [other_check]
        any_arguments: true
        match: [clang-format a.cpp]
        not_match: [clang-format --dry-run -Werror a.cpp]

  - programs: [cmake]
    rules:
      - arguments: [test, check]
        does: [test]
        match: [cmake --build build --target test, cmake --build build --target check]
        not_match: [cmake -B build]
      - arguments: [--build]
        does: [build]
        match: [cmake --build build]
        not_match: [cmake -B build]
      - does: [chore]
        any_arguments: true
        match: [cmake -B build]
        not_match: [cmake --build build]
    usual:
      # Unless it is told otherwise, CTest passes when the build defines no tests.
      - run: >-
          cmake -B build{test_option} && cmake --build build &&
          ctest --test-dir build --no-tests=error
        ecosystem: cmake
        when:
          - &cmake_has_tests {file: CMakeLists.txt, matches: '(?i)enable_testing|include *\( *ctest'}
          - {file: test*/CMakeLists.txt, matches: "(?i)add_test|discover_tests"}
      - run: cmake -B build && cmake --build build
        ecosystem: cmake

  - programs: [ctest]
    rules:
      - arguments: [-S, --script, -D, --dashboard, --build-and-test]
        does: [run_code]
        any_arguments: true
        match: [ctest -S ci.cmake]
        not_match: [ctest]
      - does: [test]
        any_arguments: true
        match: [ctest]
        not_match: [ctest -S ci.cmake]
    single_test:
      - tool: ctest
        run: cmake --build build && ctest --test-dir build -R test_name

  - programs: [meson]
    option_rules:
      - arguments: [install]
        does: [install_product]
        match: [meson compile install]
        not_match: [meson compile]
    rules:
      - subcommands: [test]
        does: [test]
        any_arguments: true
        match: [meson test]
        not_match: [meson compile]
      - subcommands: [compile]
        does: [build]
        any_arguments: true
        match: [meson compile]
        not_match: [meson test]
      - subcommands: [setup]
        does: [chore]
        any_arguments: true
        match: [meson setup build]
        not_match: [meson test]
    usual:
      - run: meson setup build{meson_tests} && meson test -C build
        ecosystem: meson
      - run: meson setup build && meson compile -C build
        ecosystem: meson
    single_test:
      - tool: meson test
        run: meson test -C build test_name

  - programs: [ninja]
    options: {folder: [-C], takes_value: [-j]}
    rules:
      - subcommands: [test]
        bare: true
        does: [test]
        any_arguments: true
        match: [ninja -C build test]
        not_match: [ninja]
      - does: [build]
        match: [ninja, ninja -C build]
        not_match: [ninja -C build test]

  - programs: [conan]
    rules:
      - subcommands: [upload]
        does: [publish]
        any_arguments: true
        match: [conan upload]
        not_match: [conan install .]

# A checkout has no Makefile until it is configured, and seldom the script for that.
installs:
  - ecosystem: autotools
    run: ./configure
    commands: [configure]
    when: [{file: configure}]
    unless: &tested_without_autotools
      - {file: Makefile}
      - *cmake_has_tests
    match: [./configure --disable-docs]
    not_match: [./configure --version]
  - ecosystem: autotools
    run: autoreconf --install && ./configure
    commands: [configure]
    unless: *tested_without_autotools
    match: [./configure --disable-docs]
    not_match: [./configure --version]

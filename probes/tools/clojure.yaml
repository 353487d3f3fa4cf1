# Clojure's tools.

ecosystems:
  - name: clojure
    rank: 180
    manifests: [project.clj, deps.edn]
    languages: [clojure]
    package_manager: clojure
    manager_signs: [{manager: leiningen, file: project.clj}]

test_files:
  - languages: [clojure]
    names: ["*_test.clj", "*_test.clj[cs]"]
    matches: 'deftest|defspec|\(fact|defdescribe'
    match: [src/cart_test.clj]

tools:
  - programs: [lein]
    options: {takes_value: [with-profile]}
    goals: {module_separator: /}
    tasks:
      has_other_commands: true
      match: [lein test]
      not_match: [lein repl]
    rules:
      - subcommands: [deploy, release]
        does: [publish]
        any_arguments: true
        match: [lein deploy clojars]
        not_match: [lein cljfmt fix]
      - subcommands: [fix]
        does: [rewrite]
        any_arguments: true
        match: [lein cljfmt fix]
        not_match: [lein repl]
      - subcommands: [repl, run, test-refresh, auto, ":autotest"]
        does: [watch]
        any_arguments: true
        match: [lein repl]
        not_match: [lein with-profile +dev test]
      - subcommands: [test, test-all, kaocha, midje, eftest]
        does: [test]
        any_arguments: true
        match: [lein with-profile +dev test]
        not_match: [lein clj-kondo]
      - subcommands: [clj-kondo, eastwood, kibit]
        does: [lint]
        any_arguments: true
        match: [lein clj-kondo]
        not_match: [lein cljfmt check]
      - subcommands: [cljfmt]
        does: [format]
        any_arguments: true
        match: [lein cljfmt check]
        not_match: [lein jar]
      - subcommands: [jar, uberjar]
        does: [build]
        any_arguments: true
        match: [lein jar]
        not_match: [lein cljfmt check]
    usual:
      - run: lein test
        ecosystem: clojure
        when:
          - {package_manager: leiningen, also: [{test_file: .clj}]}
          - {package_manager: leiningen, also: [{test_file: .cljc}]}
    single_test:
      - tool: lein
        run: lein test :only name.space/test-name

  - programs: [kaocha]
    languages: [clojure]
    rules:
      - does: [test]
        any_arguments: true
        match: [kaocha]
        not_match: [kaocha --version]
    usual:
      - run: bin/kaocha
        ecosystem: clojure
        when: [{file: bin/kaocha}]

  - programs: [clj-kondo, eastwood, splint]
    languages: [clojure]
    rules:
      - arguments: [--copy-configs]
        does: [rewrite]
        any_arguments: true
        match: [clj-kondo --copy-configs]
        not_match: [clj-kondo]
      - does: [lint]
        any_arguments: true
        match: [clj-kondo, eastwood]
        not_match: [clj-kondo --copy-configs]
    usual:
      - run: clj-kondo --lint src test
        ecosystem: clojure
        when: [{file: .clj-kondo/config.edn, also: [{file: src/}, {file: test/}]}]

  - programs: [cljfmt, cljstyle]
    languages: [clojure]
    rules:
      - arguments: [check]
        does: [format]
        any_arguments: true
        match: [cljfmt check, cljstyle check]
        not_match: [cljfmt fix]
      - does: [rewrite]
        any_arguments: true
        match: [cljfmt fix]
        not_match: [cljfmt check]

  # An alias runs whatever deps.edn says, so its name is only a hint.
  - programs: [clojure, clj]
    languages: [clojure]
    rules:
      - arguments: ["*fix"]
        does: [rewrite]
        any_arguments: true
        match: [clojure -M:cljfmt fix]
        not_match: [clojure -M:dev]
      - arguments: ["*deploy*"]
        does: [deploy]
        any_arguments: true
        match: [clojure -T:build deploy]
        not_match: [clojure -M:dev]
      - arguments: ["*kondo*", "*eastwood*", "*:lint*"]
        does: [lint]
        match: [clojure -M:lint, clojure -M:clj-kondo, clojure -M:eastwood]
        not_match: [clojure -M:dev]
      - arguments: [check]
        does: [format]
        match: [clojure -M:cljfmt check]
        not_match: [clojure -M:dev]
      - arguments: [-M*test*, -X*test*, -A*test*, -T*test*, -M*kaocha*, -X*kaocha*, -A*kaocha*]
        does: [test]
        match: [clojure -M:test, clojure -X:test, clojure -M:kaocha]
        not_match: [clojure -M:dev]
      - does: [run_code]
        any_arguments: true
        match: [clojure -M:dev]
        not_match: [clojure -M:test]
    usual:
      - run: clojure -T:build test
        ecosystem: clojure
        when: [{file: build.clj, contains: defn test}]
      - run: clojure -X:test
        ecosystem: clojure
        when: [{file: deps.edn, matches: '(?s):test\s+\{((?!:main-opts).){0,600}:exec-fn'}]
      - run: clojure -M:test
        ecosystem: clojure
        when: [{file: deps.edn, matches: '(?s):test\s+\{.{0,600}:main-opts'}]

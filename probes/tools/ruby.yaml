# Ruby's tools.

ecosystems:
  - name: ruby
    rank: 40
    manifests: [Gemfile, gems.rb, "*.gemspec"]
    languages: [ruby]
    package_manager: bundler
    lock_files: [Gemfile.lock, gems.locked, "*.gemfile.lock"]

test_files:
  - languages: [ruby]
    names: ["*_spec.rb", "*_test.rb"]
    matches: '\b(describe|def test_|(test|it|should|specify)[ (][''"]|feature)'
    match: [lib/cart_spec.rb]
    not_match: [cart.gemspec]

tools:
  - programs: [ruby]
    languages: [ruby]
    options: {takes_value: [-I, -r], flags: [-w], risky: [-e], end_at_operand: true}
    wraps:
      - runs_file: true
        match: [ruby -Ilib tool arg]
        not_match: [ruby -c tool]
    rules:
      - arguments: [-i*, -pi*]
        does: [rewrite]
        any_arguments: true
        match: ["ruby -pi -e 'gsub(1, 2)' a.rb"]
        not_match: [ruby -v]
      - arguments: [-c]
        does: [other_check]
        any_arguments: true
        match: [ruby -c app.rb]
        not_match: [ruby -v]
      - arguments: [-v]
        bare: true
        does: [look]
        any_arguments: true
        match: [ruby -v]
        not_match: [ruby -c app.rb]

  - programs: [bundle]
    aliases: [bundler]
    languages: [ruby]
    wraps:
      - subcommands: [exec]
        match: [bundle exec tool arg]
        not_match: [bundle install]
    rules:
      - subcommands: [show, list, outdated]
        does: [look]
        any_arguments: true
        match: [bundle show]
        not_match: [bundle check]
      - subcommands: [check, audit]
        does: [other_check]
        any_arguments: true
        match: [bundle check]
        not_match: [bundle install]
      - subcommands: [install]
        does: [install]
        any_arguments: true
        match: [bundle install]
        not_match: [bundle check]

  - programs: [gem]
    languages: [ruby]
    rules:
      - subcommands: [push]
        does: [publish]
        any_arguments: true
        match: [gem push app.gem]
        not_match: [gem yank app -v 1]
      - subcommands: [yank]
        does: [deploy]
        any_arguments: true
        match: [gem yank app -v 1]
        not_match: [gem build]
      - subcommands: [build]
        does: [build]
        any_arguments: true
        match: [gem build]
        not_match: [gem yank app -v 1]

  - programs: [rake]
    languages: [ruby]
    options: {flags: [-v, --verbose]}
    tasks:
      several: true
      file_options: [-f, --rakefile]
      match: [rake lint test]
      not_match: [rake spec]
    rules:
      - arguments: [-T, --tasks]
        does: [look]
        any_arguments: true
        match: [rake -T]
        not_match: [rake spec]
      - subcommands: [release]
        does: [publish]
        any_arguments: true
        match: [rake release]
        not_match: [rake build]

  - programs: [rspec, parallel_rspec, minitest, sus]
    languages: [ruby]
    rules:
      - does: [test]
        any_arguments: true
        match: [rspec, parallel_rspec]
        not_match: [rspec --version]
    usual:
      - run: bundle exec rspec
        ecosystem: ruby
        when:
          - {file: .rspec}
          - {file: spec/*_helper.rb}
    single_test:
      - tool: rspec
        run: bundle exec rspec path/to/file_spec.rb:LINE
      - tool: minitest
        run: bundle exec ruby -Ilib -Itest path/to/file_test.rb -n test_name

  - programs: [rails]
    languages: [ruby]
    rules:
      - subcommands: [test]
        does: [test]
        any_arguments: true
        match: [bin/rails test test/models]
        not_match: [rails zeitwerk:check]
      - subcommands: [zeitwerk:check, db:test:prepare, db:test:load_schema, test:prepare]
        does: [other_check]
        any_arguments: true
        match: [rails zeitwerk:check]
        not_match: [rails routes]
      - subcommands: [routes, db:migrate:status]
        does: [look]
        any_arguments: true
        match: [rails routes]
        not_match: [rails server]
      - subcommands: [server, s, console]
        does: [watch]
        any_arguments: true
        match: [rails server]
        not_match: [rails routes]
    usual:
      - run: bin/rails test
        ecosystem: ruby
        when: [{file: bin/rails, also: [{file: test/test_helper.rb}]}]
    single_test:
      - tool: rails test
        run: bin/rails test path/to/file_test.rb:LINE

  - programs: [cucumber]
    languages: [ruby]
    rules:
      - does: [test, needs_services]
        any_arguments: true
        match: [cucumber]
        not_match: [cucumber --version]

  - programs: [rubocop, standardrb]
    languages: [ruby]
    report_options: [-f, --out, -o]
    options: {combine: true, takes_value: [-c, -f, -r, --config, --format, --only, --except]}
    rules:
      - arguments: [-a, -A, -x, --autocorrect, --fix]
        does: [rewrite]
        any_arguments: true
        formats_operands: true
        match: [rubocop -Da, rubocop -A app]
        not_match: [rubocop -D]
      - arguments: [--auto-gen-config, --generate-todo]
        does: [rewrite]
        any_arguments: true
        match: [rubocop --auto-gen-config, standardrb --auto-gen-config]
        not_match: [rubocop]
      - does: [lint]
        any_arguments: true
        match: [rubocop, standardrb]
        not_match: [rubocop --auto-gen-config]
    usual:
      - run: bundle exec standardrb
        ecosystem: ruby
        when:
          - {file: .standard.yml}
          - {dependency: standard, unless: [{file: .rubocop.yml}]}
      - run: bundle exec rubocop
        ecosystem: ruby
        when: [{file: .rubocop.yml}]

  - programs: [brakeman, reek, slim-lint]
    languages: [ruby]
    rules:
      - does: [lint, secondary]
        any_arguments: true
        match: [brakeman, reek]
        not_match: [brakeman --version]

  - programs: [erblint, erb_lint, haml-lint]
    languages: [ruby]
    rules:
      - arguments: [-a]
        does: [rewrite]
        any_arguments: true
        match: [erblint -a, erb_lint -a]
        not_match: [erblint]
      - does: [lint, secondary]
        any_arguments: true
        match: [erblint, erb_lint]
        not_match: [erblint -a]

  - programs: [bundler-audit]
    languages: [ruby]
    rules:
      - does: [other_check]
        any_arguments: true
        match: [bundler-audit]
        not_match: [bundler-audit --version]

  - programs: [srb]
    languages: [ruby]
    rules:
      - subcommands: [tc]
        arguments: [-a]
        does: [rewrite]
        any_arguments: true
        match: [srb tc -a]
        not_match: [srb tc]
      - subcommands: [tc]
        does: [typecheck]
        any_arguments: true
        match: [srb tc]
        not_match: [srb tc -a]
    usual:
      - run: bundle exec srb tc
        ecosystem: ruby
        when: [{file: sorbet/config}]

  - programs: [steep]
    languages: [ruby]
    rules:
      - subcommands: [check]
        does: [typecheck]
        any_arguments: true
        match: [steep check]
        not_match: [steep init]
    usual:
      - run: bundle exec steep check
        ecosystem: ruby
        when: [{file: Steepfile}]

  - programs: [guard]
    languages: [ruby]
    rules:
      - does: [watch]
        any_arguments: true
        match: [guard]
        not_match: [guard --version]

  - programs: [foreman]
    languages: [ruby]
    rules:
      - subcommands: [start]
        does: [watch]
        any_arguments: true
        match: [foreman start]
        not_match: [foreman check]

installs:
  - ecosystem: ruby
    when: [{file: Gemfile.lock}]
    freeze: BUNDLE_FROZEN=true
    run: BUNDLE_FROZEN=true bundle install
    commands: [bundle install]
    match: [bundle install --jobs 4]
    not_match: [bundle update]
  - ecosystem: ruby
    when: [{file: Gemfile}, {file: gems.rb}]
    run: bundle install
    commands: [bundle install]
    match: [bundle install]
    not_match: [bundle update]

packages:
  - {ecosystem: ruby, programs: [rspec, rubocop, rake, brakeman, cucumber]}
  - {ecosystem: ruby, programs: [standardrb], name: standard}

preparations:
  # Rails loads the schema for its tests, but makes no database on a server.
  - commands: [rails db:create]
    uses_database: true
    ecosystem: ruby
    run: RAILS_ENV=test bin/rails db:create
    when:
      - {dependency: pg, also: [{file: bin/rails}, {file: config/database.yml*}]}
      - {dependency: mysql2, also: [{file: bin/rails}, {file: config/database.yml*}]}
      - {dependency: trilogy, also: [{file: bin/rails}, {file: config/database.yml*}]}
    match: [bin/rails db:create]
    not_match: [rails db:reset]
  # With RSpec, it is a line of the project's own helper that loads the schema.
  - commands: [rails db:test:prepare, rails db:prepare]
    uses_database: true
    ecosystem: ruby
    run: RAILS_ENV=test bin/rails db:test:prepare
    when:
      - {file: db/schema.rb, also: [{file: bin/rails}, {file: spec/*_helper.rb}]}
      - {file: db/structure.sql, also: [{file: bin/rails}, {file: spec/*_helper.rb}]}
    unless: [{file: spec/*_helper.rb, matches: '(?m)^[^#\n]*maintain_test_schema!'}]
    match: [bin/rails db:test:prepare]
    not_match: [rails db:drop]

ci_variables: [BUNDLE_*, RUBYOPT, JRUBY_OPTS]

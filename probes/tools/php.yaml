# PHP's tools.

ecosystems:
  - name: php
    rank: 50
    manifests: [composer.json]
    languages: [php]
    package_manager: composer
    lock_files: [composer.lock, symfony.lock]

test_files:
  - languages: [php]
    names: ["*[a-z0-9]Test.php"]
    possible_names: ["*Test.php", "*Cest.php"]
    matches: '(?i)test|\bit\('
    match: [src/CartTest.php]
    not_match: [src/Latest.php]
  - names: ["*[a-z0-9]Tests.php", "*[a-z0-9]IT.php"]
    support: true
    match: [src/CartTests.php]
  - names: ["*.phpt"]
    matches: '\w'
    match: [ext/cart.phpt]

tools:
  - programs: [php]
    languages: [php]
    options: {takes_value: [-d], risky: [-r], end_at_operand: true}
    wraps:
      - runs_file: true
        match: [php -d memory_limit=-1 tool arg]
        not_match: [php -l tool]
    rules:
      - arguments: [-l]
        does: [other_check]
        any_arguments: true
        match: [php -l index.php]
        not_match: [php -v]
      - arguments: [-v]
        bare: true
        does: [look]
        any_arguments: true
        match: [php -v]
        not_match: [php -l index.php]

  - programs: [composer]
    languages: [php]
    options: {folder: [-d, --working-dir], flags: [-n, --no-interaction]}
    wraps:
      - subcommands: [exec]
        command_after: [--]
        match: [composer exec tool arg]
        not_match: [composer install]
    tasks:
      run_words: [run, run-script]
      has_other_commands: true
      own_commands: [install, update, require, remove, exec, show, list, outdated, audit, validate]
      match: [composer test, composer run-script test]
      not_match: [composer require test]
    rules:
      - subcommands: [show, list, outdated]
        does: [look]
        any_arguments: true
        match: [composer show]
        not_match: [composer audit]
      - subcommands: [audit, validate]
        does: [other_check]
        any_arguments: true
        match: [composer audit]
        not_match: [composer install]
      - subcommands: [install]
        does: [install]
        any_arguments: true
        match: [composer install]
        not_match: [composer audit]

  - programs: [artisan]
    languages: [php]
    is_script: true
    rules:
      - subcommands: [test]
        does: [test]
        any_arguments: true
        match: [artisan test]
        not_match: [artisan dusk]
      - subcommands: [dusk]
        does: [test, needs_services]
        any_arguments: true
        match: [artisan dusk]
        not_match: [artisan serve]
      - subcommands: [about, list, "route:list", "migrate:status"]
        does: [other_check]
        any_arguments: true
        match: ["artisan route:list"]
        not_match: [artisan migrate]
      - subcommands: [serve]
        does: [watch]
        any_arguments: true
        match: [artisan serve]
        not_match: [artisan migrate]
    usual:
      - run: php artisan test
        ecosystem: php
        when: [{file: artisan}]
    single_test:
      - tool: artisan test
        run: php artisan test --filter test_name

  - programs: [phpunit, simple-phpunit, pest, paratest, tester]
    languages: [php]
    is_script: true
    rules:
      - arguments: [--migrate-configuration, --generate-configuration]
        does: [rewrite]
        any_arguments: true
        match: [phpunit --migrate-configuration]
        not_match: [phpunit]
      - does: [test]
        any_arguments: true
        match: [phpunit, simple-phpunit]
        not_match: [phpunit --migrate-configuration]
    usual:
      - run: "{bin}pest"
        ecosystem: php
        when: [{dependency: pestphp/pest}]
      - run: "{bin}phpunit"
        ecosystem: php
        when:
          - {file: phpunit*.xml*}
          - {dependency: phpunit/phpunit}
        unless: [{dependency: pestphp/pest}]
    single_test:
      - tool: phpunit
        run: "{bin}phpunit --filter testName"
        keeps: [-c, --configuration, --bootstrap, --testsuite]
      - tool: pest
        run: "{bin}pest --filter 'test name'"

  - programs: [codecept, phpspec]
    languages: [php]
    is_script: true
    rules:
      - subcommands: [run]
        does: [test]
        any_arguments: true
        match: [codecept run, phpspec run]
        not_match: [codecept bootstrap]
    usual:
      - run: "{bin}codecept run"
        ecosystem: php
        when: [{file: codeception.y*ml}]

  - programs: [behat]
    languages: [php]
    rules:
      - arguments: [--append-snippets]
        does: [rewrite]
        any_arguments: true
        match: [behat --append-snippets]
        not_match: [behat]
      - does: [test, needs_services]
        any_arguments: true
        match: [behat]
        not_match: [behat --append-snippets]

  - programs: [phpcs, phpmd, parallel-lint, ecs]
    languages: [php]
    is_script: true
    rules:
      - does: [lint]
        any_arguments: true
        match: [phpcs, phpmd]
        not_match: [phpcs --version]
    usual:
      - run: "{bin}phpcs"
        ecosystem: php
        when:
          - {file: composer.json, matches: "sniff|standard|pcs", also: [{file: "*phpcs.xml*"}]}
          - {file: composer.lock, contains: '"name": "squizlabs/', also: [{file: "*phpcs.xml*"}]}

  - programs: [mago]
    languages: [php]
    rules:
      - subcommands: [lint]
        does: [lint]
        any_arguments: true
        match: [mago lint]
        not_match: [mago fmt]

  - programs: [phpstan, psalm, phan]
    languages: [php]
    is_script: true
    rules:
      - arguments: [-b, --alter]
        does: [rewrite]
        any_arguments: true
        match: [psalm --alter]
        not_match: [phpstan]
      - does: [lint, typecheck]
        any_arguments: true
        match: [phpstan, psalm]
        not_match: [psalm --alter]
    usual:
      - run: "{bin}phpstan analyse"
        ecosystem: php
        when:
          - {file: composer.json, matches: "phpstan|larastan", also: [{file: phpstan*.neon*}]}
          - {file: composer.lock, contains: '"name": "phpstan/phpstan"', also: [{file: phpstan*.neon*}]}
      - run: "{bin}psalm"
        ecosystem: php
        when:
          - {file: composer.json, matches: "psalm", also: [{file: psalm.xml*}]}
          - {file: composer.lock, contains: '"name": "vimeo/psalm"', also: [{file: psalm.xml*}]}

  - programs: [pint]
    languages: [php]
    rules:
      - arguments: [--test]
        does: [lint, format]
        any_arguments: true
        match: [pint --test]
        not_match: [pint]
      - does: [rewrite]
        any_arguments: true
        match: [pint]
        not_match: [pint --test]
    usual:
      - run: "{bin}pint --test"
        ecosystem: php
        when: [{dependency: laravel/pint}]

  - programs: [php-cs-fixer]
    languages: [php]
    rules:
      - arguments: [check, --dry-run]
        does: [lint, format]
        any_arguments: true
        match: [php-cs-fixer check, php-cs-fixer fix --dry-run --diff]
        not_match: [php-cs-fixer fix]
      - does: [rewrite]
        any_arguments: true
        match: [php-cs-fixer fix]
        not_match: [php-cs-fixer check]
    usual:
      - run: "{bin}php-cs-fixer fix --dry-run --diff"
        ecosystem: php
        # Another package may bring the tool along. Without any, `vendor/bin` does not have it.
        when:
          - {file: composer.json, contains: cs-fixer, also: [{file: .php-cs-fixer*.php}]}
          - file: composer.lock
            matches: '"name": "[^"]*php-cs-fixer'
            also: [{file: .php-cs-fixer*.php}]

  - programs: [rector]
    languages: [php]
    rules:
      - arguments: [--dry-run, -n]
        does: [lint, secondary]
        any_arguments: true
        match: [rector --dry-run]
        not_match: [rector]
      - does: [rewrite]
        any_arguments: true
        match: [rector]
        not_match: [rector --dry-run]

  - programs: [phpcbf]
    languages: [php]
    rules:
      - does: [rewrite]
        any_arguments: true
        match: [phpcbf]
        not_match: [phpcbf --version]

installs:
  - ecosystem: php
    run: composer install --no-interaction
    commands: [composer install]
    match: [composer install --prefer-dist]
    not_match: [composer update]

packages:
  - {ecosystem: php, programs: [phpunit], name: phpunit/phpunit}
  - {ecosystem: php, programs: [pest], name: pestphp/pest}
  - {ecosystem: php, programs: [phpstan], name: phpstan/phpstan}
  - {ecosystem: php, programs: [psalm], name: vimeo/psalm}
  - {ecosystem: php, programs: [phpcs], name: squizlabs/php_codesniffer}
  - {ecosystem: php, programs: [php-cs-fixer], name: friendsofphp/php-cs-fixer}

ci_variables: [COMPOSER_*, XDEBUG_MODE]

preparations:
  # This plugin keeps each tool in a project of its own, which a plain install may pass over.
  - commands: [composer bin all install]
    ecosystem: php
    run: composer bin all install --no-interaction
    when:
      - file: composer.json
        contains: bamarni/composer-bin-plugin
        also: [{file: vendor-bin/*/composer.json}]
    unless: [{file: composer.json, matches: '"forward-command": *true|bin all install'}]
    match: [composer bin all install --ansi]
    not_match: [composer bin all update]

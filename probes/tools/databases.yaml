# The clients of databases, as far as a call can wipe one or reach one on another machine.

tools:
  - programs: [prisma]
    rules:
      - subcommands: [validate, migrate status]
        does: [other_check]
        any_arguments: true
        match: [prisma validate]
        not_match: [prisma migrate reset]
      - subcommands: [migrate reset]
        does: [run_code, destroy]
        any_arguments: true
        match: [prisma migrate reset --force]
        not_match: [prisma migrate dev]
      - subcommands: [db push]
        arguments: [--force-reset, --accept-data-loss]
        does: [run_code, destroy]
        any_arguments: true
        match: [prisma db push --force-reset]
        not_match: [prisma db push]

  - programs: [dropdb]
    rules:
      - does: [run_code, destroy]
        any_arguments: true
        match: [dropdb shop]
        not_match: [dropdb --version]

  - programs: [redis-cli, valkey-cli]
    rules:
      - arguments: [flushall, flushdb, FLUSHALL, FLUSHDB]
        does: [run_code, destroy]
        any_arguments: true
        match: [redis-cli -n 1 flushdb]
        not_match: [redis-cli ping]

  - programs: [psql, mysql, mariadb, mongosh, redis-cli, valkey-cli]
    rules:
      - arguments: [-h=127.*, --host=127.*, -h=0.0.0.0, -h=host.docker.internal, -h=/*]
        does: [run_code]
        any_arguments: true
        match: [psql -h 127.0.0.1 shop]
        not_match: [psql -h db.example.com shop]
      # A name without a dot is this machine, or a container beside it.
      - arguments: [-h=*.*, --host=*.*]
        does: [run_code, other_host]
        any_arguments: true
        match: [psql -h db.example.com shop, mysql --host=10.0.0.5]
        not_match: [psql -h localhost shop]

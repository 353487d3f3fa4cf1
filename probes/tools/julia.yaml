# Julia. It is handed code, so what that code names is only a hint.

ecosystems:
  - name: julia
    rank: 240
    manifests: [Project.toml, JuliaProject.toml]
    languages: [julia]

test_files:
  - languages: [julia]
    names: [runtests.jl]
    matches: '@test|runtests|include\('
    match: [runtests.jl]

tools:
  - programs: [julia]
    languages: [julia]
    rules:
      - arguments: ["*Pkg.test*", "*runtests.jl"]
        does: [test]
        match: [julia --project -e 'using Pkg; Pkg.test()', julia --project test/runtests.jl]
        not_match: [julia main.jl]
      - arguments: ["*format(*"]
        does: [rewrite]
        any_arguments: true
        match: [julia -e 'using JuliaFormatter; format(".")']
        not_match: [julia main.jl]
      - arguments: ["*make.jl"]
        does: [docs]
        match: [julia --project=docs docs/make.jl]
        not_match: [julia main.jl]
      - does: [run_code]
        any_arguments: true
        match: [julia main.jl]
        not_match: [julia --project=docs docs/make.jl]
    usual:
      - run: julia --project -e 'using Pkg; Pkg.test()'
        ecosystem: julia
        when: [{file: test/runtests.jl}]
      - run: julia --project=docs docs/make.jl
        ecosystem: julia
        when: [{file: docs/make.jl}]

installs:
  - ecosystem: julia
    run: julia --project -e 'using Pkg; Pkg.instantiate()'
    commands: [julia --project -e Pkg.instantiate()]
    match: [julia --project -e Pkg.instantiate()]
    not_match: [julia --project script.jl]

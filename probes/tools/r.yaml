# R. It is handed code, so what that code names is only a hint.

ecosystems:
  - name: r
    rank: 230
    manifests: [DESCRIPTION]
    languages: [r]
    lock_files: [renv.lock]

test_files:
  - languages: [r]
    names: ["test[-_]*"]
    suffixes: [R, r]
    matches: 'test_that|expect_|stopifnot'
    match: [inst/test-cart.R]

tools:
  - programs: [R, Rscript]
    languages: [r]
    rules:
      - arguments: ["*style_*", "*document(*"]
        does: [rewrite]
        any_arguments: true
        match: [Rscript -e 'styler::style_pkg()']
        not_match: [Rscript analysis.R]
      - arguments: ["*::test*"]
        does: [test]
        match: [Rscript -e 'devtools::test()']
        not_match: [Rscript analysis.R]
      - arguments: ["*lint*"]
        does: [lint]
        match: [Rscript -e 'lintr::lint_package()']
        not_match: [Rscript analysis.R]
      - arguments: [check, "*::check*", "*rcmdcheck*"]
        does: [test, build]
        match: [R CMD check ., Rscript -e 'devtools::check()']
        not_match: [Rscript analysis.R]
      - arguments: ["*build_site*"]
        does: [docs]
        match: [Rscript -e 'pkgdown::build_site()']
        not_match: [Rscript analysis.R]
      - does: [run_code]
        any_arguments: true
        match: [Rscript analysis.R]
        not_match: [Rscript -e 'pkgdown::build_site()']
    usual:
      - run: Rscript -e 'devtools::test()'
        ecosystem: r
        when: [{file: tests/testthat/}]
      - run: Rscript -e 'lintr::lint_package()'
        ecosystem: r
        when: [{file: .lintr}]
      - run: Rscript -e 'pkgdown::build_site()'
        ecosystem: r
        when: [{file: _pkgdown.y*ml}]
    single_test:
      - tool: Rscript
        run: Rscript -e 'devtools::test(filter = "name")'

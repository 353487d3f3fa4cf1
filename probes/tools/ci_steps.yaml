# What a CI job's steps before a check mean. What installs anything else may be a need.

ci_actions: [
  # Caches, reports, accounts and the machine itself.
  "*cache*", "*codecov*", "*coverage*", "*sonar*", "*reviewdog*", "*ssh*", "*gcloud*", "docker/*",
  "*msvc*", "*msys2*", "*mingw*", "*cygwin*", "*xcode*", "*msbuild*", "*mold*",
  # A language's own tools, and the install of dependencies.
  "*setup-node*", "*setup-python*", "*-uv", "*poetry*", "*pdm*", "*hatch*", "*pixi*", "*conda*",
  "*mamba*", "pnpm/*", "*npm*", "*volta*", "*setup-vp", "*setup-ruby*", "*setup-php*", "*composer*",
  "*setup-beam*", "*elixir*", "*toolchain*", "*setup-rust*", "*cargo*", "*setup-gradle", "gradle/*",
  "*maven*", "*graalvm*", "*sbt*", "coursier/*", "*clojure*", "*setup-android", "*flutter*",
  "*setup-dart", "*swift*", "*haskell*", "*ocaml*", "julia-actions/*", "*/setup-r", "*/setup-r-*",
  "*-lua*", "*cmake*", "*ninja*", "*setup-clang", "*setup-gcc", "*bazel*", "*nuget*", "*nbgv*",
  # Task runners and shells, which are named where a command starts them.
  "*setup-just", "*setup-task", "*mise*", "*asdf*", "*nix*", "cachix/*", "*devbox*",
  taiki-e/install-action]

ci_programs: [corepack, gpg, apt-key, add-apt-repository, rimraf, dockerize, envinfo, nbgv, sccache,
              ccache, lcov, gcovr, grcov, goveralls, gocov*, gcov2lcov, go-junit-report, nextest,
              cargo-nextest, cargo-llvm-cov, cargo-tarpaulin, cargo-hack, cargo-binstall, cross,
              poethepoet, twine, sysctl, dpkg, systeminfo, lscpu, ni, nci]

outside_tools: [ffmpeg, chromedriver, chrome, chromium, firefox, geckodriver, graphviz, pandoc,
                protoc, imagemagick, texlive, tesseract, xvfb, ghostscript, libvips, exiftool,
                libreoffice, wkhtmltopdf, doxygen, plantuml, tmux, pwsh]

# Documentation generators.

tools:
  - programs: [mkdocs, zensical]
    rules:
      - subcommands: [gh-deploy]
        does: [deploy]
        any_arguments: true
        match: [mkdocs gh-deploy]
        not_match: [mkdocs build]
      - subcommands: [build]
        does: [docs]
        any_arguments: true
        match: [mkdocs build, zensical build]
        not_match: [mkdocs serve]
      - subcommands: [serve]
        does: [watch]
        any_arguments: true
        match: [mkdocs serve, zensical serve]
        not_match: [mkdocs build]
    usual:
      - run: "{run}mkdocs build"
        ecosystem: python
        when: [{file: mkdocs.y*ml}]
        unless: [{dependency: zensical}]
      - run: "{run}zensical build"
        ecosystem: python
        when:
          - {dependency: zensical, also: [{file: mkdocs.y*ml}]}
          - {dependency: zensical, also: [{file: zensical.toml}]}
      - run: mkdocs build
        when: [{file: mkdocs.y*ml}]
        unless: [{file: pyproject.toml, contains: zensical}]

  - programs: [docusaurus]
    rules:
      - subcommands: [deploy]
        does: [deploy]
        any_arguments: true
        match: [docusaurus deploy]
        not_match: [docusaurus build]
      - subcommands: [build]
        does: [docs]
        any_arguments: true
        match: [docusaurus build]
        not_match: [docusaurus start]
      - subcommands: [start]
        does: [watch]
        any_arguments: true
        match: [docusaurus start]
        not_match: [docusaurus build]

  - programs: [vitepress]
    rules:
      - subcommands: [build]
        does: [docs]
        any_arguments: true
        match: [vitepress build]
        not_match: [vitepress dev docs]
      - does: [watch]
        any_arguments: true
        match: [vitepress dev docs]
        not_match: [vitepress build]

  - programs: [vuepress, zola, jekyll, mdbook, jupyter-book]
    rules:
      - subcommands: [build]
        arguments: [--open]
        does: [watch]
        any_arguments: true
        match: [mdbook build --open]
        not_match: [vuepress build]
      - subcommands: [build]
        does: [docs]
        any_arguments: true
        match: [vuepress build, zola build]
        not_match: [mdbook build --open]
      - subcommands: [serve]
        does: [watch]
        any_arguments: true
        match: [mdbook serve, jekyll serve]
        not_match: [vuepress build]
    usual:
      - run: mdbook build {folder}
        when:
          - {file: book.toml}
          - {file: "*/book.toml"}
          - {file: "*/*/src/SUMMARY.md", also: [{file: "*/*/book.toml"}]}
        unless:  # A plug-in is a program of its own, which nothing installs.
          - {file: book.toml, matches: &plug_in '(?m)^\[preprocessor\.(?!links|index)'}
          - {file: "*/book.toml", matches: *plug_in}
          - {file: "*/*/book.toml", matches: *plug_in}

  - programs: [sphinx-build, sphinx]
    rules:
      - arguments: [linkcheck, doctest, gettext, spelling, coverage, changes, clean, help]
        does: [chore, docs]
        any_arguments: true
        match: [sphinx-build -b linkcheck docs out]
        not_match: [sphinx-build -W docs docs/_build]
      - does: [docs]
        any_arguments: true
        match: [sphinx-build -W docs docs/_build]
        not_match: [sphinx-build -b linkcheck docs out]
    usual:
      - run: "{run}sphinx-build {folder} {sphinx_output}"
        ecosystem: python
        when:
          - {dependency: sphinx, also: [{file: doc*/conf.py}]}
          - {dependency: sphinx, also: [{file: doc*/source/conf.py}]}
          - {package_manager: pip, also: [{file: doc*/conf.py}]}
          - {package_manager: pip, also: [{file: doc*/source/conf.py}]}
        unless:  # These extensions start pandoc or need Doxygen, which pip does not install.
          - {file: doc*/conf.py, matches: &needs_a_program '["''](nbsphinx|breathe)["'']'}
          - {file: doc*/source/conf.py, matches: *needs_a_program}

  - programs: [sphinx-autobuild]
    rules:
      - does: [watch]
        any_arguments: true
        match: [sphinx-autobuild]
        not_match: [sphinx-autobuild --version]

  - programs: [antora]
    rules:
      - does: [docs]
        any_arguments: true
        match: [antora playbook.yml]
        not_match: [antora --version]

  # These build a reference from the source, which matters less than a site beside it.
  - programs: [doxygen, typedoc, yard, pdoc]
    rules:
      - arguments: [--open, server]
        does: [watch]
        any_arguments: true
        match: [yard server]
        not_match: [doxygen]
      - does: [docs, secondary]
        any_arguments: true
        match: [typedoc, doxygen]
        not_match: [yard server]
    usual:
      - run: doxygen {file}
        when: [{file: Doxyfile}]

  - programs: [quarto]
    rules:
      - subcommands: [publish]
        does: [deploy]
        any_arguments: true
        match: [quarto publish]
        not_match: [quarto render]
      - subcommands: [render]
        does: [docs]
        any_arguments: true
        match: [quarto render]
        not_match: [quarto publish]

  - programs: [hugo, docfx, eleventy]
    rules:
      - subcommands: [deploy]
        does: [deploy]
        any_arguments: true
        match: [hugo deploy]
        not_match: [hugo server]
      - arguments: [server, serve, --serve]
        does: [watch]
        any_arguments: true
        match: [hugo server, eleventy --serve]
        not_match: [hugo]
      - arguments: [mod, new, init]
        does: [chore]
        any_arguments: true
        match: [hugo new post.md]
        not_match: [hugo]
      - does: [docs]
        any_arguments: true
        match: [hugo, docfx]
        not_match: [hugo new post.md]
    usual:
      - run: hugo --source {folder}
        when:
          - {file: hugo.*ml}
          - {file: "*/hugo.*ml"}
      - run: dotnet tool run docfx {file}
        when:
          - {file: .config/dotnet-tools.json, contains: docfx, also: [{file: docfx.json}]}
          - {file: .config/dotnet-tools.json, contains: docfx, also: [{file: "*/docfx.json"}]}

  - programs: [mike]
    rules:
      - subcommands: [deploy, delete, set-default]
        does: [deploy]
        any_arguments: true
        match: [mike deploy]
        not_match: [mike list]
      - does: [remote]
        any_arguments: true
        match: [mike list]
        not_match: [mike deploy]

  - programs: [gh-pages, ghp-import]
    rules:
      - does: [deploy]
        any_arguments: true
        match: [gh-pages, ghp-import]
        not_match: [gh-pages --version]

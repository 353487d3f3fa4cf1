# Doc generators: those that build a site first, then those that build a reference from the source.
- {kind: doc_generator, value: zensical, files: zensical.toml, dependency: zensical, runs: zensical}
- {kind: doc_generator, value: mkdocs, files: [mkdocs.yml, mkdocs.yaml]}
- {kind: doc_generator, value: mkdocs, files: mkdocs.*.yml}
- {kind: doc_generator, value: sphinx, files: conf.py, contains: [sphinx, html_theme, master_doc, root_doc]}
- kind: doc_generator
  value: docusaurus
  files: [docusaurus.config.js, docusaurus.config.ts, docusaurus.config.mjs, docusaurus.config.cjs, docusaurus.config.mts]
- {kind: doc_generator, value: vitepress, files: ["**/.vitepress/config.*", "**/.vitepress/config/index.*"]}
- {kind: doc_generator, value: vitepress, files: .vitepress/, runs: vitepress}
- {kind: doc_generator, value: vuepress, files: [.vuepress/, vuepress.config.js, vuepress.config.ts], runs: vuepress}
- {kind: doc_generator, value: starlight, files: astro.config.*, contains: "@astrojs/starlight", dependency: "@astrojs/starlight"}
- {kind: doc_generator, value: nextra, files: next.config.*, contains: nextra, dependency: nextra}
- {kind: doc_generator, value: fumadocs, dependency: [fumadocs-core, fumadocs-ui, fumadocs-mdx]}
- {kind: doc_generator, value: mintlify, files: mint.json}
- {kind: doc_generator, value: mintlify, files: docs.json, contains: mintlify}
- {kind: doc_generator, value: docsify, files: index.html, contains: $docsify, dependency: docsify-cli}
- kind: doc_generator
  value: eleventy
  files: [.eleventy.js, eleventy.config.js, eleventy.config.mjs, eleventy.config.cjs]
  dependency: "@11ty/eleventy"
- {kind: doc_generator, value: hugo, files: [hugo.toml, hugo.yaml, hugo.yml, hugo.json], contains: [baseURL, "title:", "title ="]}
- {kind: doc_generator, value: hugo, files: [config.toml, config.yaml, config.yml], key: baseURL}
- {kind: doc_generator, value: hugo, files: ["**/config/_default/hugo.*", "**/config/_default/config.*"]}
- {kind: doc_generator, value: zola, files: [config.toml, zola.toml], contains: [compile_sass, build_search_index]}
- kind: doc_generator
  value: jekyll
  files: [_config.yml, _config.yaml]
  contains: [jekyll, kramdown, remote_theme, just-the-docs, "theme: minima", "baseurl:"]
  dependency: [jekyll, github-pages]
- {kind: doc_generator, value: mdbook, files: book.toml}
- {kind: doc_generator, value: antora, files: [antora.yml, antora-playbook.yml]}
- {kind: doc_generator, value: docfx, files: docfx.json}
- {kind: doc_generator, value: quarto, files: [_quarto.yml, _quarto.yaml]}

- {kind: doc_generator, value: ex_doc, files: /mix.exs, contains: ":ex_doc,", dependency: ex_doc}
- {kind: doc_generator, value: ex_doc, files: /rebar.config, contains: ex_doc}
- kind: doc_generator
  value: doxygen
  files: [Doxyfile, Doxyfile.*, "*.doxyfile", "*.doxy", doxygen.cfg, doxygen.conf]
  contains: [PROJECT_NAME, INPUT, "@INCLUDE"]
- kind: doc_generator
  value: doxygen
  files: [/CMakeLists.txt, /doc/CMakeLists.txt, /docs/CMakeLists.txt, /.github/workflows/doc*.yml]
  contains: doxygen
  runs: doxygen
- kind: doc_generator
  value: typedoc
  files: [typedoc.json, typedoc.jsonc, typedoc.config.js, typedoc.config.cjs, typedoc.config.mjs, typedoc.js, typedoc.cjs, typedoc.mjs]
  dependency: [typedoc, "*typedoc-*"]
- {kind: doc_generator, value: dokka, files: ["*.gradle.kts", "*.gradle", libs.versions.toml, /pom.xml], contains: dokka}
- {kind: doc_generator, value: yard, files: .yardopts}
- {kind: doc_generator, value: yard, files: [/Rakefile, "*.rake"], contains: "YARD::Rake"}
- {kind: doc_generator, value: pkgdown, files: [_pkgdown.yml, _pkgdown.yaml]}
- {kind: doc_generator, value: documenter, files: make.jl, contains: Documenter}
- {kind: doc_generator, value: docc, files: "*.docc/"}
- {kind: doc_generator, value: docc, files: /Package.swift, contains: swift-docc-plugin}

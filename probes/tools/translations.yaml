# A library is named to the roles only where the repository also has translations.
translation_tools:
  - name: Crowdin
    is_platform: true
    when: [{file: crowdin.yml}, {file: crowdin.yaml}, {file: .crowdin.yml}, {file: .github/crowdin.yml}]
  - name: Weblate
    is_platform: true
    when:
      - {file: .weblate}
      - {file: README.md, matches: '(?i)weblate\.[\w.]+/(engage|projects|widgets?)/'}
      - {file: CONTRIBUTING.md, matches: '(?i)weblate\.[\w.]+/(engage|projects)/'}
  - name: Transifex
    is_platform: true
    when: [{file: .tx/config}, {file: transifex.yml}, {file: .github/transifex.yml}]
  - {name: Phrase, is_platform: true, when: [{file: .phrase.yml}, {file: .phraseapp.yml}]}
  - {name: Localazy, is_platform: true, when: [{file: localazy.json}]}
  - {name: Tolgee, is_platform: true, when: [{file: .tolgeerc*}]}
  - {name: Lingo.dev, is_platform: true, when: [{file: i18n.json, contains: lingo.dev}]}

  - name: i18next
    extracts: true
    when: [{file: i18next-parser.config.*}, {file: i18next-scanner.config.*}]
  - {name: Lingui, when: [{file: lingui.config.*}, {file: .linguirc}, {dependency: "@lingui/core"}]}
  - {name: next-intl, when: [{dependency: next-intl}]}
  - {name: react-intl, when: [{dependency: react-intl}]}
  - {name: vue-i18n, when: [{dependency: vue-i18n}, {dependency: "@nuxtjs/i18n"}]}
  - {name: svelte-i18n, when: [{dependency: svelte-i18n}]}
  - {name: Paraglide, when: [{dependency: "@inlang/paraglide-js"}]}
  - {name: ngx-translate, when: [{dependency: "@ngx-translate/core"}]}
  - {name: i18next, when: [{dependency: i18next}, {dependency: react-i18next}]}
  - {name: slang, when: [{dependency: slang}]}
  - {name: gettext, when: [{dependency: gettext}, {dependency: flask-babel}, {file: po/POTFILES*}]}
  - {name: FormatJS, extracts: true, when: [{dependency: "@formatjs/cli"}]}

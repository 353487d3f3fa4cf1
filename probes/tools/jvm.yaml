# The build tools and checks of Java, Kotlin and Scala.

ecosystems:
  - name: maven
    rank: 60
    manifests: [pom.xml]
    languages: [java, kotlin, scala, groovy]
    package_manager: maven

  - name: gradle
    rank: 70
    manifests: [build.gradle.kts, build.gradle, settings.gradle.kts, settings.gradle]
    languages: [java, kotlin, scala, groovy]
    package_manager: gradle
    lock_files: ["*.lockfile"]

  - name: sbt
    rank: 80
    manifests: [build.sbt]
    languages: [java, kotlin, scala, groovy]
    package_manager: sbt
    one_project: true

  - name: mill
    rank: 90
    manifests: [build.mill, build.mill.scala, build.mill.yaml, build.sc]
    languages: [java, kotlin, scala, groovy]
    package_manager: mill
    one_project: true

test_files:
  - languages: [java, kotlin, scala, groovy]
    names: ["*[a-z0-9]Test.*", "*[a-z0-9]Tests.*", "*[a-z0-9]IT.*"]
    possible_names: ["*Test.*", "*Tests.*", "*IT.*", "*Suite.*"]
    suffixes: [java, kt, scala, groovy]
    matches: Test|Spec|Suite
    match: [app/CartTest.java, app/CartIT.kt]
    not_match: [app/AUDIT.java, app/CipherSuite.java]
  - folders: ["src/?*Test", src/testFixtures]
    support: true
    match: [app/src/androidTest/Robot.kt]

tools:
  - programs: [gradle]
    aliases: [gradlew]
    # `--scan` uploads a report of the build.
    ci_options: [--scan, --stacktrace, --no-daemon]
    options:
      takes_value: [-x, --exclude-task, -P, -D, --tests, --console, --warning-mode, --max-workers]
      folder: [-p, --project-dir]
      flags: [-q, -i, -s, --info, --quiet, --stacktrace, --continue, --daemon, --no-daemon,
              --offline, --rerun, --rerun-tasks, --parallel, --build-cache, --no-build-cache]
    goals: {module_separator: ":"}
    option_rules:
      - arguments: [-x=test, -x=check, --exclude-task=test]
        does: [skip_tests]
        match: [gradle build -x test]
        not_match: [gradle build -x lint]
      - arguments: [--tests]
        does: [partial]
        match: [gradle test --tests FooTest]
        not_match: [gradle test]
    rules:
      - subcommands: [publishToMavenLocal, publish*MavenLocal*]
        does: [chore]
        any_arguments: true
        match: [gradle publishToMavenLocal]
        not_match: [./gradlew publish]
      - subcommands: ["*publish*", "*release", "*upload*", jreleaser*Release, jreleaserPublish]
        does: [publish]
        any_arguments: true
        match: [./gradlew publish, gradle :app:publishPlugins, gradle jreleaserFullRelease]
        not_match: [gradle compileReleaseKotlin]
      - subcommands: ["*deploy*"]
        does: [deploy]
        any_arguments: true
        match: [gradle deployProd]
        not_match: [gradle spotlessApply]
      - subcommands: ["*Apply", "*Format", format, "*Baseline*", apiDump]
        does: [rewrite]
        any_arguments: true
        match: [gradle spotlessApply, gradle ktlintFormat]
        not_match: [gradle spotlessCheck]
      - subcommands: [run, bootRun, "*Run"]
        does: [watch]
        any_arguments: true
        match: [gradle bootRun]
        not_match: [gradle integrationTest]
      - subcommands: [connected*, "*ntegrationTest*", "*e2e*"]
        does: [test, needs_services]
        any_arguments: true
        match: [gradle integrationTest]
        not_match: [./gradlew :app:test --tests '*Foo*']
      - subcommands: [test, allTests]
        does: [test]
        any_arguments: true
        match: [./gradlew :app:test --tests '*Foo*']
        not_match: [gradle jvmTest]
      - subcommands: [test*, "*Test", "*Tests"]
        does: [test, partial]
        any_arguments: true
        match: [gradle jvmTest]
        not_match: [gradle check]
      - subcommands: [check]
        does: [test, lint, lint_if_configured]
        any_arguments: true
        match: [gradle check]
        not_match: [gradle build]
      - subcommands: [build]
        does: [test, build]
        any_arguments: true
        match: [gradle build]
        not_match: [gradle spotlessCheck]
      - subcommands: [spotless*Check, ktfmtCheck]
        does: [lint, format]
        any_arguments: true
        match: [gradle spotlessCheck]
        not_match: [gradle detekt]
      - subcommands: [detekt*, ktlint*, lint*, checkstyle*, pmd*, spotbugs*]
        does: [lint]
        any_arguments: true
        match: [gradle detekt, gradle lintDebug]
        not_match: [gradle assemble]
      - subcommands: [assemble]
        does: [build]
        any_arguments: true
        match: [gradle assemble]
        not_match: [gradle dokkaHtml]
      - subcommands: [dokka*, javadoc]
        does: [docs]
        any_arguments: true
        match: [gradle dokkaHtml]
        not_match: [gradle :app:compileReleaseKotlin]
      - subcommands: [compile*, classes, tasks, projects, dependencies, help]
        does: [other_check]
        any_arguments: true
        match: [gradle :app:compileReleaseKotlin]
        not_match: [gradle dokkaHtml]
    usual:
      - run: "{gradle} check"
        ecosystem: gradle
        when:
          - {file: build.gradle*, contains: multiplatform}
          - {file: gradle/libs.versions.toml, matches: kotlin.multiplatform}
          - {file: "*/src/commonTest"}
          - {file: "*/*/src/commonTest"}
          - {file: "*/src/commonMain"}
      - run: "{gradle} test"
        ecosystem: gradle
        unless:
          - {file: build.gradle*, contains: multiplatform}
          - {file: gradle/libs.versions.toml, matches: kotlin.multiplatform}
          - {file: "*/src/commonTest"}
          - {file: "*/*/src/commonTest"}
          - {file: "*/src/commonMain"}
      - run: "{gradle} spotlessCheck"
        ecosystem: gradle
        when: [{file: build.gradle*, contains: spotless}]
      - run: "{gradle} ktlintCheck"
        ecosystem: gradle
        when: [{file: build.gradle*, matches: jlleitschuh|plugins\.ktlint}]
      - run: "{gradle} lintKotlin"
        ecosystem: gradle
        when: [{file: build.gradle*, contains: kotlinter}]
      - run: "{gradle} detekt"
        ecosystem: gradle
        when: [{file: build.gradle*, contains: detekt}]
      - run: "{gradle} checkstyleMain"
        ecosystem: gradle
        when: [{file: build.gradle*, matches: \bcheckstyle\b}]
      - run: "{gradle} lint"
        ecosystem: gradle
        when: [{file: app/build.gradle*, matches: android.application}]
      - run: "{gradle} assemble"
        ecosystem: gradle
    single_test:
      - tool: gradle
        run: "{gradle} {module}test --tests ClassName.methodName"

  - programs: [mvn]
    aliases: [mvnw, mvnd]
    ci_options: [--batch-mode, --no-transfer-progress, -ntp]
    options:
      takes_value: [-pl, -P, -T, -D, --projects]
      flags: [-B, -q, -o, -e, -X, -V, -U, -am, -ntp, --batch-mode, --quiet, --offline, --also-make,
              --no-transfer-progress]
      risky: [-f, -s]
    goals: {}
    option_rules:
      - arguments: [-D=skipTests, -D=skipTests=true, -D=maven.test.skip, -D=maven.test.skip=true]
        does: [skip_tests]
        match: [mvn package -DskipTests]
        not_match: [mvn package -DskipTests=false]
    rules:
      - subcommands: [deploy, release:*]
        does: [publish]
        any_arguments: true
        match: [mvn -B deploy, mvn release:perform]
        not_match: [mvn spotless:apply]
      - subcommands: ["*:apply", "*:format"]
        does: [rewrite]
        any_arguments: true
        match: [mvn spotless:apply]
        not_match: [mvn spring-boot:run]
      - subcommands: ["*:run", "*:dev"]
        does: [watch]
        any_arguments: true
        match: [mvn spring-boot:run]
        not_match: [./mvnw -q -Dtest=FooTest test]
      - subcommands: [test]
        does: [test]
        any_arguments: true
        match: [./mvnw -q -Dtest=FooTest test]
        not_match: [mvn verify]
      - subcommands: [install]
        does: [test, build, install_product]
        any_arguments: true
        match: [mvn install]
        not_match: [mvn verify]
      - subcommands: [verify, package]
        does: [test, build]
        any_arguments: true
        match: [mvn verify]
        not_match: [mvn spotless:check]
      - subcommands: [spotless:check, fmt:check, "*format*:validate"]
        does: [lint, format]
        any_arguments: true
        match: [mvn spotless:check]
        not_match: [mvn validate]
      - subcommands: [validate, checkstyle:check, pmd:check, spotbugs:check, ktlint:check,
                      detekt:check]
        does: [lint]
        any_arguments: true
        match: [mvn validate]
        not_match: [mvn compile]
      - subcommands: [compile]
        does: [build, only_compiles]
        any_arguments: true
        match: [mvn compile]
        not_match: [mvn javadoc:javadoc]
      - subcommands: [javadoc:*, site]
        does: [docs]
        any_arguments: true
        match: [mvn javadoc:javadoc]
        not_match: [mvn dependency:tree]
      - subcommands: [dependency:tree, dependency:list, dependency:analyze]
        does: [other_check]
        any_arguments: true
        match: [mvn dependency:tree]
        not_match: [mvn javadoc:javadoc]
    usual:
      - run: "{mvn} {phase}"
        ecosystem: maven
      - run: "{mvn} spotless:check"
        ecosystem: maven
        when: [{file: pom.xml, contains: spotless-maven-plugin}]
      - run: "{mvn} validate"
        ecosystem: maven
        when:
          - file: pom.xml
            matches: (?s)(checkstyle|javaformat)-(maven-)?plugin((?!</plugin>).){0,2000}<phase>validate
      - run: "{mvn} checkstyle:check"
        ecosystem: maven
        when:
          - file: pom.xml
            matches: (?s)maven-checkstyle-plugin((?!</plugin>|<executions>).){0,2000}<configLocation
      - run: "{mvn} package -DskipTests"
        ecosystem: maven
    single_test:
      - tool: mvn
        run: "{mvn} test -Dtest=ClassName#methodName"

  - programs: [sbt]
    aliases: [sbtn]
    options: {flags: [-v, -batch, --batch]}
    goals: {module_separator: /}
    tasks:
      has_other_commands: true
      match: [sbt test]
      not_match: [sbt compile]
    rules:
      - subcommands: [publish, publishSigned, "*release", "*Release"]
        does: [publish]
        any_arguments: true
        match: [sbt +publishSigned, sbt ci-release]
        not_match: [sbt publishLocal]
      - subcommands: [~*, run, console]
        does: [watch]
        any_arguments: true
        match: [sbt '~test']
        not_match: [sbt scalafmtCheckAll]
      - subcommands: [scalafmt*Check*, "*--check"]
        does: [format]
        any_arguments: true
        match: [sbt scalafmtCheckAll, sbt 'scalafixAll --check']
        not_match: [sbt scalafmtAll]
      - subcommands: [scalafmt*, scalafix*, headerCreate*]
        does: [rewrite]
        any_arguments: true
        match: [sbt scalafmtAll]
        not_match: [sbt core/test]
      - subcommands: [test, testFull]
        does: [test]
        any_arguments: true
        match: [sbt core/test]
        not_match: [sbt 'testOnly *FooSpec']
      - subcommands: [testOnly*, testQuick]
        does: [test, partial]
        any_arguments: true
        match: [sbt 'testOnly *FooSpec']
        not_match: [sbt scalastyle]
      - subcommands: [scalastyle, scapegoat]
        does: [lint]
        any_arguments: true
        match: [sbt scalastyle]
        not_match: [sbt compile]
      - subcommands: [compile]
        does: [build, only_compiles]
        any_arguments: true
        match: [sbt compile]
        not_match: [sbt doc]
      - subcommands: [doc, unidoc, mdoc]
        does: [docs]
        any_arguments: true
        match: [sbt doc]
        not_match: [sbt compile]
    usual:
      - run: sbt test
        ecosystem: sbt
      - run: sbt scalafmtCheckAll
        ecosystem: sbt
        when: [{file: .scalafmt.conf, also: [{file: project/*.sbt, matches: scalafmt|typelevel}]}]
      - run: sbt compile
        ecosystem: sbt
    single_test:
      - tool: sbt
        run: sbt 'testOnly *ClassName'

  - programs: [mill]
    aliases: [millw]
    options: {flags: [-i, -k], takes_value: [-j]}
    goals: {module_separator: /}
    option_rules:
      - arguments: [-w]
        does: [watch]
        match: [mill -w __.test]
        not_match: [mill -i __.test]
    rules:
      - subcommands: ["*publishLocal"]
        does: [chore]
        any_arguments: true
        match: [mill __.publishLocal]
        not_match: [mill __.publish]
      - subcommands: ["*publish*"]
        does: [publish]
        any_arguments: true
        match: [mill __.publish]
        not_match: [mill __.checkFormat]
      - subcommands: ["*checkFormat*"]
        does: [format]
        any_arguments: true
        match: [mill __.checkFormat]
        not_match: [mill __.reformat]
      - subcommands: ["*reformat*", "*.fix"]
        does: [rewrite]
        any_arguments: true
        match: [mill __.reformat]
        not_match: [mill __.test]
      - subcommands: [__.test, test, _.test]
        does: [test]
        any_arguments: true
        match: [mill __.test]
        not_match: [mill core.test]
      - subcommands: ["*.test"]
        does: [test, partial]
        any_arguments: true
        match: [mill core.test]
        not_match: [mill __.compile]
      - subcommands: ["*compile"]
        does: [build, only_compiles]
        any_arguments: true
        match: [mill __.compile]
        not_match: [mill core.test]
    usual:
      - run: "{mill} __.test"
        ecosystem: mill
      - run: "{mill} mill.scalalib.scalafmt.ScalafmtModule/checkFormatAll"
        ecosystem: mill
        when: [{file: .scalafmt.conf}]
      - run: "{mill} __.compile"
        ecosystem: mill

  - programs: [ktlint]
    languages: [kotlin, java, scala]
    rules:
      - arguments: [-F, --format]
        does: [rewrite]
        any_arguments: true
        match: [ktlint -F]
        not_match: [ktlint]
      - subcommands: [install*, generate*]
        does: [chore]
        any_arguments: true
        match: [ktlint installGitPreCommitHook]
        not_match: [ktlint]
      - does: [lint]
        any_arguments: true
        match: [ktlint]
        not_match: [ktlint -F]

  - programs: [detekt]
    languages: [kotlin, java, scala]
    rules:
      - arguments: [-ac, -cb]
        does: [rewrite]
        any_arguments: true
        match: [detekt -ac]
        not_match: [detekt]
      - does: [lint]
        any_arguments: true
        match: [detekt]
        not_match: [detekt -ac]

  - programs: [ktfmt, scalafmt]
    languages: [kotlin, java, scala]
    rules:
      - arguments: [-n, --dry-run, --check, --test, --list]
        does: [format]
        any_arguments: true
        match: [ktfmt -n, scalafmt -n]
        not_match: [ktfmt]
      - does: [rewrite]
        any_arguments: true
        match: [ktfmt, scalafmt]
        not_match: [ktfmt -n]

  - programs: [google-java-format]
    languages: [kotlin, java, scala]
    rules:
      - arguments: [-i, -r, --replace]
        does: [rewrite]
        any_arguments: true
        match: [google-java-format -i App.java]
        not_match: [google-java-format App.java]
      - does: [other_check]
        any_arguments: true
        match: [google-java-format App.java]
        not_match: [google-java-format -i App.java]

  - programs: [jreleaser]
    rules:
      - subcommands: [release, full-release, publish, upload]
        does: [publish]
        any_arguments: true
        match: [jreleaser release]
        not_match: [jreleaser config]

ci_variables: [GRADLE_*, ORG_GRADLE_*, MAVEN_*, SBT_*, JAVA_*, JVM_OPTS]

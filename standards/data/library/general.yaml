category: general

guidelines:
  - key: Problem and idea
    text: |
      This dimension is worth ${dim.maxScore} points. It asks whether the entry was worth building.
      - A problem is specific when it names who has it and when. It is supported when figures, examples or
        a comparison with what exists back it up. Slogans are neither.
      - Judge the idea by the code that the team wrote. Leave aside starter templates, vendored code and
        plans for later. Do not reward a fashionable subject or a long README.
  - key: Working product
    text: |
      This dimension is worth ${dim.maxScore} points. It asks whether the entry does what it says.
      - Take the main promise from the README, or from the entry point where there is none. Follow it from
        input to result. For a library, start at the public function; for a tool, at the command.
      - Canned output, an empty handler, a TODO or code that nothing calls is not an implementation.
      - List the other promised features and look for each. Features marked as planned count neither way.
      - Ease of use shows in help text, messages, defaults, and loading, empty and error states.
      Programs apply the caps for failing to install or start, so do not take points off for that again.
  - key: Engineering craft
    text: |
      This dimension is worth ${dim.maxScore} points. Read the central modules, not only the tidiest file.
      - Judge structure against the size of the project: a small program needs no layers. No language,
        framework or style is better in itself.
      - Depth is difficulty that the entry's own code overcomes: an algorithm, concurrency, a protocol, a
        hard integration. Length and the number of dependencies are not depth.
      - Look at where input arrives and where files, the network or other programs are used. An error
        that is caught and ignored is not handled.
  - key: Testing and upkeep
    text: |
      This dimension is worth ${dim.maxScore} points. It asks whether someone else could change the entry safely.
      - A test counts when it runs the entry's own code and would fail if that code were wrong. Tests that
        came with a template, assert nothing or are skipped do not count.
      - A build is repeatable when dependencies are declared with versions, and a script, task runner or CI
        file builds and checks the project. An entry with no dependencies loses nothing for declaring none.
  - key: Docs and openness
    text: |
      This dimension is worth ${dim.maxScore} points. Read as a newcomer who has only the repository.
      - Getting started has three equal parts: what the project is, how to install it, and an example of
        use. Headings over filler, and a template's own README, earn nothing.
      - Check the commands, options and paths that the documents name against the source. Files that are
        made at run time, and paths given as examples, are not mismatches.

filters:
  - key: Problem and idea
    patterns: ["/README*", "/docs/*.md", "*pitch*", "*proposal*", "*overview*"]
  - key: Working product
    patterns: ["/README*", "main.*", "__main__.py", "app.*", "index.*", "cli.*", "server.*", "lib.*", "/src/",
               "/app/", "/cmd/", "/lib/", "!**/node_modules/**"]
  - key: Engineering craft
    patterns: ["*", "!*.md", "!*.rst", "!*.txt", "!*.lock", "!*.json", "!LICEN?E*", "!**/node_modules/**"]
  - key: Testing and upkeep
    patterns: ["test/", "tests/", "spec/", "__tests__/", "e2e/", "test_*", "*_test.*", "*.test.*", "*.spec.*",
               "/.github/workflows/", ".gitlab-ci.yml", "Makefile", "justfile", "Dockerfile", "package.json",
               "pyproject.toml", "requirements*.txt", "go.mod", "Cargo.toml", "pom.xml", "build.gradle*",
               "Gemfile", "CMakeLists.txt", "!**/node_modules/**"]
  - key: Docs and openness
    patterns: ["/README*", "/docs/", "/doc/", "/INSTALL*", "/LICEN?E*", "/COPYING*"]

criteria:
  - dimension: Problem and idea
    key: A clear problem
    proof: document
    terms: [problem, why, motivation, users, background, goal, alternatives, 问题, 背景, 痛点, 用户]
    facts: [readme.exists]
  - dimension: Problem and idea
    key: An idea of its own
    proof: code
    terms: [approach, how it works, algorithm, core, engine, design, 原理, 创新]
  - dimension: Working product
    key: The main feature works end to end
    proof: chain
    terms: [main, run, handler, route, command, submit, render, result, usage, features, 功能]
  - dimension: Working product
    key: Other promised features exist
    proof: code
    terms: [features, supports, options, command, route, export, config, 功能, 特性]
    facts: [claims.found_share]
  - dimension: Working product
    key: Easy to use
    proof: code
    terms: [help, usage, default, message, loading, empty, placeholder, label, aria, progress, prompt]
    facts: [browser.console_errors, browser.overflows, browser.contrast_faults]
  - dimension: Engineering craft
    key: Structure and readability
    proof: code
    terms: [class, module, interface, service, model, core, config]
    facts: [size.source_files, size.source_lines]
  - dimension: Engineering craft
    key: Technical depth
    proof: code
    terms: [algorithm, parse, cache, async, concurrent, stream, index, schedule, protocol, optimize]
    facts: [size.languages]
  - dimension: Engineering craft
    key: Errors and bad input
    proof: code
    terms: [error, exception, try, catch, except, raise, throw, err, validate, invalid, timeout, retry]
  - dimension: Testing and upkeep
    key: Meaningful tests
    proof: code
    terms: [test, assert, expect, should, describe, raises, throws, fixture]
    facts: [run.tests_passed, run.tests_failed]
  - dimension: Testing and upkeep
    key: Repeatable build
    terms: [dependencies, scripts, build, lint, workflow, ci, make, docker, lock, version]
    facts: [run.install_ok]
  - dimension: Docs and openness
    key: Getting started
    proof: document
    terms: [install, setup, quick start, getting started, usage, example, requirements, 安装, 使用, 示例]
  - dimension: Docs and openness
    key: Documents match the code
    proof: checked
    terms: [usage, options, command, configuration, api, structure]

rules:
  - id: install-failed
    dimension: Working product
    when: ["run.install_ok == false"]
    at_most: 50%
    why: The entry did not install.
    remedy: Install it from a fresh clone. If it needs a special command, declare that when you submit.
  - id: start-failed
    dimension: Working product
    when: ["run.start_ok == false"]
    at_most: 50%
    why: The entry did not start.
    remedy: Start it from a fresh clone. If it needs a special command or port, declare that when you submit.
  - id: no-source
    dimension: Engineering craft
    when: ["size.source_files < 1"]
    at_most: 0
    why: The repository holds no source code.
    remedy: Commit the source itself, rather than a link, an archive or a submodule.
  - id: tests-failed
    dimension: Testing and upkeep
    criterion: Meaningful tests
    when: ["tests.files >= 1", "run.tests_ok == false"]
    at_most: 50%
    why: The entry's own tests failed.
    remedy: Run the tests in a fresh clone, and mend those that fail.
  - id: readme-missing
    dimension: Docs and openness
    criterion: Getting started
    when: ["readme.exists == false"]
    at_most: 0
    why: There is no README with text in it.
    remedy: Add a README that says what the project is, how to install it and how to use it.
  - id: readme-without-steps
    dimension: Docs and openness
    criterion: Getting started
    when: ["readme.exists == true", "readme.has_install == false", "readme.has_usage == false"]
    at_most: 50%
    why: The README shows neither how to install the project nor how to use it.
    remedy: Add the commands that install the project, and an example of its use.
  - id: readme-with-steps
    dimension: Docs and openness
    criterion: Getting started
    when: ["readme.install_matches == true", "readme.has_usage == true"]
    at_least: 34%
    why: The README gives an install command that fits the project, and has a section on its use.
  - id: licence-missing
    dimension: Docs and openness
    criterion: Licence
    when: ["licence.exists == false"]
    at_most: 0
    why: No licence was found.
    remedy: Add a LICENSE file.
  - id: licence-present
    dimension: Docs and openness
    criterion: Licence
    when: ["licence.exists == true"]
    at_least: 100%
    why: The repository states its licence.

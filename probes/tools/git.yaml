# Version control, and the clients of GitHub and GitLab.
# For git and those clients, `rules` say what a call means inside a project's task.
# `repository_rules` say which role may make it. The subcommands that depend on their options, such
# as `git checkout`, are judged in runtime/guard/programs/git.py.

tools:
  - programs: [git]
    plumbing: true
    # Those that stand before the subcommand.
    options:
      folder: [-C]
      takes_value: [-c]
      flags: [-P, --no-pager, --no-optional-locks, --literal-pathspecs, -v, --version, -h, --help]
      risky: [--git-dir, --work-tree, --namespace, --config-env]
    rules:
      - subcommands: [push]
        does: [deploy]
        any_arguments: true
        match: [git -C api push origin main]
        not_match: [git stash push]
      - subcommands: [commit, checkout, reset, stash, clean, add, restore, apply]
        does: [rewrite]
        any_arguments: true
        match: [git checkout -- src]
        not_match: [git diff]
    repository_rules:
      # The subcommands that look without `any_arguments` may take `--output`, or a program to run.
      - subcommands: [cat-file]
        does: [look, show_files]
        any_arguments: true
        match: ["git cat-file -p HEAD:a.txt"]
        not_match: [git show]
      - subcommands: [check-ignore, describe, for-each-ref, ls-files, ls-tree, merge-base, name-rev,
                      rev-parse, show-ref, status]
        does: [look]
        any_arguments: true
        match: [git status --short]
        not_match: [git ls-remote]
      - subcommands: [annotate, blame, diff, diff-files, diff-index, diff-tree, log,
                      merge-tree, range-diff, show, whatchanged]
        does: [look, show_files]
        match: ["git show HEAD:a.txt"]
        not_match: [git status]
      - subcommands: [check-attr, check-ref-format, cherry, count-objects, ls-remote, rev-list,
                      shortlog, show-branch, var, verify-commit, verify-tag, version, patch-id,
                      help, fsck]
        does: [look]
        match: [git shortlog -s]
        not_match: [git diff]
      - subcommands: [remote show, remote get-url, stash list, stash show, worktree list,
                      submodule status, submodule summary, reflog show, reflog HEAD, notes list,
                      notes show, lfs ls-files, lfs status, lfs env, lfs version, bisect log,
                      subtree split]
        does: [look]
        match: [git stash list]
        not_match: [git stash pop]
      - subcommands: [sparse-checkout list, remote update, "reflog origin/*"]
        does: [look]
        match: [git sparse-checkout list]
        not_match: [git sparse-checkout set src]
      - subcommands: [remote, submodule, reflog, notes]
        bare: true
        does: [look]
        match: [git remote -v]
        not_match: [git remote add fork url]
      - subcommands: [add, stage, update-index]
        does: [stage]
        match: [git add -A]
        not_match: [git notes add]
      - subcommands: [push, merge, send-pack, send-email, http-push, svn, p4, flow, lfs push,
                      subtree push]
        does: [deploy]
        match: [git subtree push]
        not_match: [git stash push]
      - subcommands: [commit, notes, subtree]
        does: [commit]
        match: [git commit -m message]
        not_match: [git commit-tree HEAD]
      - subcommands: [am, cherry-pick, rebase, revert]
        does: [commit, rewrite]
        match: [git rebase main]
        not_match: [git cherry main]
      - subcommands: [commit-tree, update-ref, filter-branch, filter-repo, fast-import, replace,
                      mktag]
        does: [commit, run_code]
        match: [git update-ref HEAD main]
        not_match: [git show-ref]
      - subcommands: [pull]
        does: [commit, switch_branch]
        match: [git pull --ff-only]
        not_match: [git push]
      - subcommands: [stash drop, stash clear]
        does: [rewrite, destroy]
        match: [git stash drop]
        not_match: [git stash pop]
      - subcommands: [reflog expire, reflog delete, prune]
        does: [change_repository, destroy]
        match: [git reflog expire --all]
        not_match: [git remote prune origin]
      - subcommands: [read-tree, checkout-index, merge-file, mergetool, stash, bisect]
        does: [rewrite]
        match: [git stash pop]
        not_match: [git bisect log]
      - subcommands: [cliff]
        does: [bump_version]
        match: [git cliff]
        not_match: [git log]
      - subcommands: [remote, worktree, submodule, reflog, lfs, sparse-checkout]
        does: [change_repository]
        match: [git worktree add ../other]
        not_match: [git worktree list]

  - programs: [jj]
    options: {folder: [-R, --repository]}
    rules:
      - subcommands: [abandon, restore, op restore, operation restore, op abandon,
                      operation abandon]
        does: [rewrite, destroy]
        any_arguments: true
        match: [jj abandon, jj -R api restore src]
        not_match: [jj log, jj op log]

  - programs: [hg]
    options: {combine: true, folder: [-R, --repository, --cwd]}
    rules:
      - subcommands: [revert, purge, clean, strip, rollback]
        does: [rewrite, destroy]
        any_arguments: true
        match: [hg revert --all, hg -R api purge]
        not_match: [hg status]
      - subcommands: [update, up, checkout, co]
        arguments: [-C, --clean]
        does: [rewrite, destroy]
        any_arguments: true
        match: [hg update -C default]
        not_match: [hg update default]
      - subcommands: [push]
        does: [deploy]
        any_arguments: true
        match: [hg push]
        not_match: [hg pull]

  - programs: [svn]
    rules:
      - subcommands: [revert]
        does: [rewrite, destroy]
        any_arguments: true
        match: [svn revert -R .]
        not_match: [svn status]

  - programs: [gh, glab]
    rules:
      - subcommands: [release create, release upload]
        does: [publish]
        any_arguments: true
        match: [gh release create, glab release create]
        not_match: [gh release list]
    repository_rules:
      - subcommands: [auth status]
        does: [look]
        match: [gh auth status]
        not_match: [gh auth token]
      - subcommands: [auth]
        does: [deploy]
        match: [gh auth token]
        not_match: [gh auth status]
      - subcommands: [search, status, version, help, "* view", "* list", "* ls", "* diff",
                      "* checks", "* status", "* watch", "* trace", "* get"]
        does: [look]
        match: [gh pr view 12]
        not_match: [gh pr merge 12]
      - subcommands: ["* checkout", "* co"]
        does: [switch_branch]
        match: [gh pr checkout 12]
        not_match: [gh pr checks 12]
      - subcommands: ["* clone", "* download"]
        does: [install]
        match: [gh repo clone owner/name]
        not_match: [gh repo view]
      - subcommands: ["*"]
        does: [deploy]
        match: [gh pr comment 12]
        not_match: [gh pr view 12]

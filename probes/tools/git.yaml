# git, and the clients of GitHub and GitLab. `rules` say what a call means inside a project's task.
# `repository_rules` say which role may make it. The subcommands that depend on their options, such
# as `git checkout`, are judged in runtime/guard/programs/git.py.

tools:
  - programs: [git]
    plumbing: true
    options: {folder: [-C], takes_value: [-c], flags: [--no-pager]}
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
      - subcommands: [annotate, blame, cat-file, diff, diff-files, diff-index, diff-tree, log,
                      merge-tree, range-diff, show, whatchanged]
        does: [look, show_files]
        match: ["git show HEAD:a.txt"]
        not_match: [git status]
      - subcommands: [check-attr, check-ignore, check-ref-format, cherry, count-objects, describe,
                      for-each-ref, ls-files, ls-remote, ls-tree, merge-base, name-rev, rev-list,
                      rev-parse, shortlog, show-branch, show-ref, status, var, verify-commit,
                      verify-tag, version, patch-id, help, fsck]
        does: [look]
        match: [git status --short]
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

# Copy this to .github/workflows/, and put in where you keep agentteam and which revision you use.
# It keeps one pull request open with the newest libraries and whatever changed in the repository.
name: agentteam update

on:
  schedule:
    - cron: "17 5 * * 1"
  workflow_dispatch:

permissions:
  contents: write
  pull-requests: write

concurrency: agentteam-update

defaults:
  run:
    shell: bash

jobs:
  update:
    runs-on: ubuntu-latest
    env:
      BRANCH: agentteam/update
      BOT_NAME: github-actions[bot]
      BOT_EMAIL: 41898282+github-actions[bot]@users.noreply.github.com
    steps:
      - uses: actions/checkout@v4

      - uses: OWNER/agentteam@REVISION
        with:
          check: false

      - name: Update the team
        env:
          # Only a private library on github.com needs this secret: a token that can read it.
          LIBRARY_TOKEN: ${{ secrets.AGENTTEAM_LIBRARY_TOKEN }}
        run: |
          if [ -n "$LIBRARY_TOKEN" ]; then
            export GIT_CONFIG_COUNT=1
            export GIT_CONFIG_KEY_0=credential.https://github.com.helper
            # shellcheck disable=SC2016 # The helper reads the variable when git starts it.
            export GIT_CONFIG_VALUE_0='!f() { echo username=token; echo "password=$LIBRARY_TOKEN"; }; f'
          fi
          status=0
          agentteam update --upgrade --yes 2>&1 | tee "$RUNNER_TEMP/proposal.txt" || status=$?
          # 1 is a conflict. That file stays as it is, and the pull request says how to settle it.
          # With nothing to commit there is no pull request, so then the run itself must fail.
          if [ "$status" -gt 1 ] || [ -z "$(git status --porcelain)" ]; then exit "$status"; fi

      - name: Open the pull request
        env:
          GH_TOKEN: ${{ github.token }}
        run: |
          git add --all
          if git diff --cached --quiet; then
            echo "There is nothing to commit."
            exit 0
          fi

          number=$(gh pr list --head "$BRANCH" --state open --json number,isCrossRepository \
            --jq 'map(select(.isCrossRepository | not))[0].number // empty')
          if [ -n "$number" ]; then
            git fetch --quiet --depth=1 origin "$BRANCH"
            if [ "$(git log -1 --format=%ce FETCH_HEAD)" != "$BOT_EMAIL" ]; then
              echo "::notice::Someone has added to pull request $number, so it is left as it is."
              exit 0
            fi
          fi

          git switch --quiet --force-create "$BRANCH"
          git -c user.name="$BOT_NAME" -c user.email="$BOT_EMAIL" commit --quiet -m "Update the agent team"
          git push --quiet --force origin "$BRANCH"

          # Indented, the proposal is a code block that none of its text can end.
          body="$RUNNER_TEMP/body.md"
          sed 's/^/    /' "$RUNNER_TEMP/proposal.txt" > "$RUNNER_TEMP/indented.txt"
          head -c 60000 "$RUNNER_TEMP/indented.txt" > "$body"
          if ! cmp -s "$RUNNER_TEMP/indented.txt" "$body"; then
            printf '\n\nThe proposal is too long to show. The log of the run has all of it.\n' >> "$body"
          fi
          if [ -n "$number" ]; then
            gh pr edit "$number" --body-file "$body"
          else
            gh pr create --head "$BRANCH" --base "$GITHUB_REF_NAME" --title "Update the agent team" --body-file "$body"
          fi

# For .github/workflows/. It keeps one pull request open with new and reviewed translations, and
# annotates faults in other pull requests. The runner must reach the server, and have `redraft` and `gh`.
name: Translations

on:
  push:
    branches: [main]
  schedule:
    - cron: "17 * * * *" # Reviews come back without a push.
  workflow_dispatch:
  pull_request:

jobs:
  sync:
    if: github.event_name != 'pull_request'
    runs-on: self-hosted
    concurrency: translations
    permissions:
      contents: write
      pull-requests: write
    steps:
      - uses: actions/checkout@v4
      - name: Sync
        run: redraft sync
        env:
          REDRAFT_URL: ${{ vars.REDRAFT_URL }}
          REDRAFT_KEY: ${{ secrets.REDRAFT_KEY }}
      - name: Open a pull request
        env:
          GH_TOKEN: ${{ github.token }}
        run: |
          git add --all
          if git diff --cached --quiet; then exit 0; fi
          git -c user.name=Redraft -c user.email=redraft@example.com commit -m "Update the translations"
          git push --force origin HEAD:refs/heads/translations
          if [ "$(gh pr list --head translations --json number --jq length)" = 0 ]; then
            gh pr create --head translations --title "Update the translations" --body "From \`redraft sync\`."
          fi

  check:
    if: github.event_name == 'pull_request'
    runs-on: self-hosted
    continue-on-error: true # New strings get their translations once they are on main.
    permissions:
      contents: read
    steps:
      - uses: actions/checkout@v4
      - run: redraft sync --check

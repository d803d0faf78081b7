# Publishes the lessons and "Evaluate your file" on GitHub Pages. See docs/site.md.
# It starts only by hand, so that no push can publish solutions that were left out before.
name: Publish the site

on:
  workflow_dispatch:
    inputs:
      lessons:
        description: The lessons, such as "1 2 thresholds". Leave it empty for all.
        type: string
      solutions:
        description: Include the solutions
        type: boolean
        default: true

permissions:
  contents: read

concurrency:
  group: pages

jobs:
  build:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v7
        with:
          persist-credentials: false
      - name: Build the site
        env:
          LESSONS: ${{ inputs.lessons }}
          SOLUTIONS: ${{ inputs.solutions }}
        run: |
          read -ra words <<<"${LESSONS//[,\"]/ }"
          if [ "$SOLUTIONS" != true ]; then words+=(--no-solutions); fi
          npx -y deno@2.9.6 task handout "${words[@]}"
      - uses: actions/upload-pages-artifact@v5
        with:
          path: handout

  publish:
    needs: build
    runs-on: ubuntu-latest
    permissions:
      pages: write
      id-token: write
    environment:
      name: github-pages
      url: ${{ steps.deploy.outputs.page_url }}
    steps:
      - id: deploy
        uses: actions/deploy-pages@v5

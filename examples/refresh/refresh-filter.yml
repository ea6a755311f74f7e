# Copy this to .github/workflows/, and refresh-filter.sh to the root of your repository.
# The runner needs about 13 GB of free disk, and fetches about 43 GB whenever the data has changed.
name: Refresh the filter

on:
  schedule:
    - cron: '23 4 * * 1'
  workflow_dispatch:

permissions:
  contents: read

concurrency: refresh-filter

jobs:
  refresh:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-node@v5
        with: { node-version: 24 }
      - run: sudo apt-get update && sudo apt-get install --yes rclone
      - run: npm install --global --ignore-scripts leaksieve
      - run: sh refresh-filter.sh
        env:
          BUCKET: store:files/hibp
          # These define "store" for rclone.
          RCLONE_CONFIG_STORE_TYPE: s3
          RCLONE_CONFIG_STORE_PROVIDER: Other
          RCLONE_CONFIG_STORE_NO_CHECK_BUCKET: 'true'
          RCLONE_CONFIG_STORE_ENDPOINT: ${{ vars.S3_ENDPOINT }}
          RCLONE_CONFIG_STORE_REGION: ${{ vars.S3_REGION }}
          RCLONE_CONFIG_STORE_ACCESS_KEY_ID: ${{ secrets.S3_ACCESS_KEY_ID }}
          RCLONE_CONFIG_STORE_SECRET_ACCESS_KEY: ${{ secrets.S3_SECRET_ACCESS_KEY }}

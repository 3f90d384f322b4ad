# An example to copy. In another repository, "uses" names a copy of skillbench: OWNER/skillbench@REF.
name: skillbench
on: [pull_request]

permissions:
  contents: read

jobs:
  check:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v5
      - uses: ./
        with:
          strict: true

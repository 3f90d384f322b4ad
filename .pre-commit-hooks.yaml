# A change to any manifest can kill a command in AGENTS.md, so the hook checks the whole repository.
- id: skillbench
  name: skillbench
  description: Check AGENTS.md commands, skills and prompt macros.
  language: golang
  entry: skillbench check
  pass_filenames: false
  always_run: true

version: "2"

run:
  timeout: 15m

linters:
  default: standard
  enable: [depguard, errorlint, misspell, nolintlint, revive, unconvert]
  settings:
    misspell:
      locale: ""
    depguard:
      rules:
        # Imports run one way: cmd, then overlay, mcp and report, then sync, then the rest, then element and edit.
        below-the-engine:
          files: ["**/internal/**", "**/state/**", "**/lock/**", "**/watch/**", "**/prompts/**", "!**/internal/{mcp,report,bench}/**"]
          deny:
            - { pkg: s2c/sync, desc: only the interfaces use the engine }
            - { pkg: s2c/overlay, desc: only the interfaces use the overlay }
        overlay-parts:
          files: ["**/overlay/{queue,plain,handover,vite}/**"]
          deny:
            - { pkg: s2c/sync, desc: only the overlay's server uses the engine }
        engine:
          files: ["**/sync/**"]
          deny:
            - { pkg: s2c/overlay, desc: the engine takes requests and emits events }
        pure:
          files: ["**/internal/link/**", "**/internal/style/**", "!$test"]
          list-mode: lax
          allow: [s2c/internal/element]
          deny:
            - { pkg: s2c/, desc: link and style import only element }
        foundation:
          files: ["**/internal/element/**", "**/internal/edit/**"]
          deny:
            - { pkg: s2c/, desc: element and edit import nothing of ours }

formatters:
  enable: [gofmt]

issues:
  max-issues-per-linter: 0
  max-same-issues: 0

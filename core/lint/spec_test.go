package lint

import (
	"testing"

	"skillbench/core/repo/repotest"
)

const contractWithoutBenchmarks = "-- AGENTS.md --\n## Commands\n\n- Validation: `true`\n- Test: `true`\n- Format: `true`\n- Benchmark: n/a: none\n"

func TestProofs(t *testing.T) {
	wantFindings(t, findingsIn(t, repotest.New(t, contractWithoutBenchmarks+`
-- specs/cart.md --
VERIFY BY test:unit:cmdTest:cart#empty
VERIFY BY contract:cmdContract:api
VERIFY BY manual:review:screen
VERIFY BY perf:cmdBenchmark:latency
VERIFY BY tests:cmdTest:cart
VERIFY BY test:smoke:cmdTest:cart
VERIFY BY test:jest:cart
VERIFY BY test:<adapter>:<artifact>
VERIFY BY reading it
-- web/AGENTS.md --
## Commands

- cmdContract: `+"`true`"+`
-- web/api.sol.md --
VERIFY BY contract:cmdContract:api
`), "contract/"),
		"specs/cart.md:2 contract/unresolved-adapter",
		"specs/cart.md:4 contract/unresolved-adapter",
		"specs/cart.md:5 contract/unknown-proof-type",
		"specs/cart.md:6 contract/unknown-proof-type",
		"specs/cart.md:7 contract/unresolved-adapter")
}

func TestPlaceholders(t *testing.T) {
	const files = `
-- .agents/commands/ship.md --
---
description: Ship.
---
{% if cmdBuild %}{{ cmdBuild }}{% endif %}
{{ cmdInstall }}
-- .agents/templates/one.md --
{{cmdTest}} {{cmdBenchmark}} {{slug}}
{{cmdTset}}
{{cmdLint}} {{cmdLint}}
-- .agents/templates/two.md --
{{cmdLint}}
`
	wantFindings(t, findingsIn(t, repotest.New(t, contractWithoutBenchmarks+files), "contract/"),
		".agents/commands/ship.md:5 contract/unresolved-placeholder",
		".agents/templates/one.md:2 contract/unresolved-placeholder",
		".agents/templates/one.md:3 contract/unresolved-placeholder")
	wantFindings(t, findingsIn(t, repotest.New(t, files), "contract/unresolved"), ".agents/templates/one.md:2 contract/unresolved-placeholder")
}

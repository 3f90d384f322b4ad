package tasks

import "sync"

// runner is one task runner. Each lives in a file of its own and is listed in runners.
type runner struct {
	// files are the names of its manifest, the preferred one first.
	files []string
	// load reads the manifest m.file into m. A runner without files is asked about every folder.
	load func(m *manifest)
	// programs says what a call of each of its programs means.
	programs map[string]func(call)
}

// runners lists every runner, in the order in which a folder's tasks are returned.
func runners() []runner {
	return []runner{
		nodeRunner(), turboRunner(), nxRunner(), lernaRunner(), scriptListRunner(),
		makeRunner(), justRunner(), taskfileRunner(), miseRunner(), denoRunner(),
		pythonRunner(), uvRunner(), poetryRunner(), pipRunner(), pdmRunner(), poeRunner(), hatchRunner(), pipenvRunner(),
		taskipyRunner(), toxRunner(), noxRunner(), invokeRunner(),
		goRunner(), mageRunner(), cargoRunner(), cargoMakeRunner(), rakeRunner(), composerRunner(), mixRunner(),
		mavenRunner(), gradleRunner(), sbtRunner(), dotnetRunner(), cmakeRunner(), mesonRunner(), swiftRunner(), dartRunner(), zigRunner(),
		scriptRunner(), preCommitRunner(), launcherRunner(),
	}
}

// registry is runners by name. A runner is named after each of its programs.
type registry struct {
	all       []runner
	byProgram map[string]int
}

var (
	knownRunners   registry
	collectRunners sync.Once
)

func known() *registry {
	collectRunners.Do(func() {
		knownRunners = registry{all: runners(), byProgram: map[string]int{}}
		for i, r := range knownRunners.all {
			for program := range r.programs {
				knownRunners.byProgram[program] = i
			}
		}
	})
	return &knownRunners
}

package detect

import "skillbench/core/detect/stated"

// A candidate's score is where it comes from, plus who vouches for it, less its faults.
// Only the order of scores matters, and the thresholds.

// Where a candidate comes from.
const (
	// A task whose name is the job's own outranks everything, since it carries the project's flags and set-up.
	exactTask     = 100
	qualifiedTask = 80
	// statedCall is a stated call of the repository's own runner with the job's name, such as cargo xtask test.
	statedCall  = 74
	impliedTask = 72
	// toolchainDefault comes with the language, as go test does.
	toolchainDefault = 66
	// labelledLine is a line that an agent file or guide calls by the slot's name.
	labelledLine = 62
	// wrapperTask is an everyday run of one job's tools, under a name that says nothing of it.
	wrapperTask = 59
	// variantTask passes a toolchain's default only where CI or the docs vouch for it.
	variantTask = 58
	// taskSegment is one program out of a task that does more.
	taskSegment = 56
	// configuredTool is a tool that is declared and set up, and statedTool one that only the docs or CI run.
	configuredTool = 54
	statedTool     = 52
	// A hook runs its tool in an environment of its own, which is slower, and the only way where the project does not declare the tool.
	hookTask   = 50
	silentTask = 42
	// implicitDefault is what the toolchain does by itself anyway, such as go mod download.
	implicitDefault = 48
	guessedTool     = 30
)

// Who vouches for it.
var vouchers = map[stated.Source]int{stated.AgentFile: 8, stated.CI: 8, stated.Guide: 5}

const (
	maxVouching = 15
	// toolInUse is for a candidate whose tool CI or the docs run, though by another command.
	toolInUse = 3
)

// Its faults.
const (
	// partial is for leaving out a part of the scope.
	partial = 26
	// oneSuite is added to that, so that a task of any name which runs every suite comes first.
	oneSuite = 8
	// wrongMode is a Format that only checks.
	wrongMode = 32
	// alsoFixes is a check that rewrites files.
	alsoFixes = 24
	// standIn is a tool that is meant for another job.
	standIn = 12
	// extraJob is for each other job that it does as well, and extraTests more where that is running the tests.
	extraJob   = 7
	extraTests = 14
	// opaque is a body that no table explains.
	opaque = 10
	// misnamed is a task called lint or typecheck whose tools make some other check.
	misnamed = 62
	// unusualFlag is for each flag that an everyday run does without, and extraWord for each word added to a task's name.
	unusualFlag = 7
	extraWord   = 1
	// repaired is a watch mode with a flag added to make it run once.
	repaired = 18
	// unvouchedScript is a file in a script folder that nothing refers to.
	unvouchedScript = 36
	// lacksWord is a bare tool without a word that this project needs, such as a build tag.
	lacksWord = 35
)

// Gates, which compete with Typecheck and Lint joined.
const (
	joinedChecks = 70
	unnamedGate  = 60
	// allHooks is a run of all of pre-commit's hooks, and toolchainGate one such as gradle check.
	allHooks      = 63
	toolchainGate = 76
	// gateName is added for a name such as check or ci, and perCheck for each kind of check that is made.
	gateName = 16
	perCheck = 4
	// skipsLint is for one that leaves out the linter which the repository has.
	skipsLint = 20
)

// The thresholds.
const (
	// sureLift is how far a sure candidate may trail a doubtful one and still come first.
	sureLift = 7
	// tie is how near two scores are when nothing real parts them.
	tie = 2
	// margin is the lead that a task without the slot's own name needs over another to be sure.
	margin      = 8
	mediumScore = 46
	lowestScore = 15
	// maxSuggestions is how many one slot is offered.
	maxSuggestions = 5
)

package lint

import (
	"iter"
	"slices"

	"skillbench/core/contract"
	"skillbench/core/edit"
	"skillbench/core/text"
)

// Finding is one fault. It holds none of its file but one line.
type Finding struct {
	Rule     string   `json:"rule"`
	Severity Severity `json:"severity"`
	File     string   `json:"file"`
	// Line and Column count from 1, in characters. EndColumn is just past the fault, on the same line.
	Line      int    `json:"line"`
	Column    int    `json:"column"`
	EndColumn int    `json:"end_column"`
	Message   string `json:"message"`
	Help      string `json:"help,omitempty"`
	// Fixable is set where one of Fixes is Safe.
	Fixable bool `json:"fixable"`
	// Fingerprint stays the same when lines move. It is unique within one repository's result.
	Fingerprint string `json:"fingerprint"`

	// Others have the same cause in other files, and this finding stands for them.
	Others []*Finding `json:"others,omitempty"`

	Excerpt Excerpt `json:"-"`
	Fixes   []Fix   `json:"-"`

	cause cause
}

// Excerpt is the line of a finding, cut in three around the fault and shortened. It is the file's own
// bytes: pass it through text.OneLine to show it. It is empty for a finding about a whole file.
type Excerpt struct{ Before, Fault, After string }

// Place is the finding's file and line.
func (f *Finding) Place() text.Place { return text.Place{File: f.File, Line: f.Line} }

// WithHelp adds the next step, in lower case and without a full stop.
func (f *Finding) WithHelp(help string) *Finding {
	f.Help = help
	return f
}

// WithFix adds ways to mend the fault, best first.
func (f *Finding) WithFix(fixes ...Fix) *Finding {
	f.Fixes = append(f.Fixes, fixes...)
	_, f.Fixable = f.SafeFix()
	return f
}

// causedBy makes one finding stand for all of its rule's that have the same cause.
func (f *Finding) causedBy(what string) { f.cause = cause{rule: f.Rule, what: what} }

// fewestForHabit is how many files must share a slip before it is taken for one decision.
const fewestForHabit = 4

// habitOf is causedBy for a slip that could as well be chance. It holds once a third of some peers share it.
func (f *Finding) habitOf(what string, peers int) {
	f.cause = cause{f.Rule, what, max(fewestForHabit, peers/3)}
}

// Each yields the findings, and those that they stand for.
func Each(findings []Finding) iter.Seq[*Finding] {
	return func(yield func(*Finding) bool) {
		for i := range findings {
			if !yield(&findings[i]) || slices.ContainsFunc(findings[i].Others, func(f *Finding) bool { return !yield(f) }) {
				return
			}
		}
	}
}

// SafeFix returns the fix that can be applied with nobody watching.
func (f *Finding) SafeFix() (Fix, bool) {
	if index := slices.IndexFunc(f.Fixes, func(fix Fix) bool { return fix.Kind == Safe }); index >= 0 {
		return f.Fixes[index], true
	}
	return Fix{}, false
}

// FixKind says what a fix needs from the user.
type FixKind uint8

// The kinds of fix.
const (
	// Safe keeps the author's meaning, so --fix applies it.
	Safe FixKind = iota
	// Choice is one of the alternatives that the workbench offers.
	Choice
	// Words needs text from the user.
	Words
	// Bind needs a command for a slot.
	Bind
)

// Fix is one way to mend a finding.
type Fix struct {
	Kind FixKind
	// Title says what the fix does, in lower case: "quote the description".
	Title string
	// Patch is the change. For Words it has no edits yet, and for Bind it is empty.
	Patch edit.Patch

	// Prompt asks for the Words, and Compose turns them into edits of the file, which it is handed again.
	Prompt  string
	Compose func(source []byte, words string) []edit.Edit

	// Draft is the Words to start from, where there are some to mend.
	Draft string

	// Slot is what to Bind, in the scope around the folder Dir.
	Slot contract.Slot
	Dir  string
}

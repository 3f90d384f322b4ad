package ancc

import (
	"cmp"
	"errors"
	"path/filepath"
	"slices"
	"strings"

	"skillbench/core/ancc/usage"
	"skillbench/core/edit"
	"skillbench/core/markdown"
	"skillbench/core/repo"
	"skillbench/core/text"
)

// Gap marks each place in a draft that needs its author's words.
const Gap = "TODO"

// Draft is a manual to be written.
type Draft struct {
	Name string
	// Help is the tool's own. Without it, the draft shows the commands that the convention asks for.
	Help *usage.Page
	// Docs writes docs/SKILL.md, and Force replaces a file that exists.
	Docs, Force bool
}

// ToolName returns the given name as one word, or else the root folder's.
func ToolName(r *repo.Repo, given string) string {
	words := strings.Fields(cmp.Or(given, filepath.Base(r.Root())))
	return cmp.Or(strings.Join(words, "-"), "mytool")
}

// Target returns the file that the draft would write, and refuses to replace one without Force.
func (d Draft) Target(r *repo.Repo) (string, error) {
	existing, found := Find(r)
	switch {
	case found && d.Docs && existing == RootFile:
		return "", errors.New(RootFile + " exists, and would hide " + DocsFile + "; move it there instead")
	case found && !d.Force:
		return "", errors.New(existing + " exists; --force replaces it")
	case found:
		return existing, nil
	case d.Docs:
		return DocsFile, nil
	}
	return RootFile, nil
}

// Plan returns the plan that writes the draft.
func (d Draft) Plan(r *repo.Repo) (edit.Plan, error) {
	plan := edit.Plan{Title: "draft " + RootFile}
	name, err := d.Target(r)
	if err != nil {
		return plan, err
	}
	if _, replaces := r.Lookup(name); !replaces {
		err = plan.Create(r, name, []byte(d.Text()))
		return plan, err
	}
	before, err := r.Read(name)
	if err == nil {
		after := string(before[:text.BOMLength(before)]) + strings.ReplaceAll(d.Text(), "\n", text.LineEnding(before))
		err = plan.Rewrite(r, name, before, []byte(after))
	}
	return plan, err
}

// Text returns the file's content.
func (d Draft) Text() string {
	help := cmp.Or(d.Help, conventionalHelp())
	commands := d.commands(nil, help, help.Summary)
	example := slices.IndexFunc(commands, func(c draftCommand) bool { return c.jsonFlag != "" })
	parsing := "# " + Gap + ": a command line that reads the tool's JSON"
	if example >= 0 {
		parsing = commands[example].title + " " + commands[example].jsonFlag + " | jq ."
	}
	blocks := []string{
		"# " + prose(d.Name), cmp.Or(prose(help.Summary), Gap+": what the tool does, in one line."),
		"## " + Install.Title, fenced("sh", "brew install "+Gap+"/tap/"+d.Name),
		"## " + Commands.Title,
	}
	for _, command := range commands {
		blocks = append(blocks, command.blocks()...)
	}
	return strings.Join(append(blocks,
		"## "+Handoffs.Title, "- Output: "+Gap+". Next: "+Gap+".\n- Refused questions: "+Gap+".",
		"## "+NotDo.Title, "- Does not modify "+Gap+"\n- Does not store "+Gap+"\n- Does not manage "+Gap,
		"## "+FailureModes.Title, "- "+Gap+": what goes wrong, the exit code, and which output to distrust.",
		"## "+Parsing.Title, fenced("sh", parsing),
		"---", Breadcrumb,
	), "\n\n") + "\n"
}

func conventionalHelp() *usage.Page {
	page := &usage.Page{Flags: []usage.Flag{{Names: []string{"--format"}, Summary: "print JSON"}}}
	return &usage.Page{Commands: []usage.Command{
		{Name: "run", Summary: Gap + ": the tool's one job.", Page: page},
		{Name: "init", Summary: "Writes a valid configuration with default values."},
		{Name: "doctor", Summary: "Checks the configuration and what the tool depends on.", Page: page},
	}}
}

type draftCommand struct {
	title, summary string
	flags          []string
	jsonFlag       string
}

// commands lists a page's command and those below it. One that only groups others has no section, unless it has flags of its own.
func (d Draft) commands(path []string, page *usage.Page, summary string) []draftCommand {
	page = cmp.Or(page, &usage.Page{})
	own := draftCommand{title: strings.Join(slices.Concat([]string{d.Name}, path), " "), summary: cmp.Or(page.Summary, summary)}
	for _, flag := range page.Flags {
		if !flag.Builtin() {
			own.add(flag)
		}
	}
	var below []draftCommand
	for _, command := range page.Commands {
		if !command.Builtin() {
			below = append(below, d.commands(slices.Concat(path, []string{command.Name}), command.Page, command.Summary)...)
		}
	}
	isOwn := func(flag string) bool {
		return !slices.Contains(below[0].flags, flag) && !strings.Contains(flag, "`--version`")
	}
	if len(below) > 0 && !slices.ContainsFunc(own.flags, isOwn) {
		return below
	}
	return append([]draftCommand{own}, below...)
}

// add writes a flag with its longest name first, which is where the convention's validator looks.
func (c *draftCommand) add(flag usage.Flag) {
	name := flag.Longest()
	spelling := strings.TrimSpace(name + " " + flag.Value)
	switch word := strings.TrimLeft(name, "-"); {
	case word == "format" && jsonWord().MatchString(flag.Value+" "+flag.Summary):
		spelling, c.jsonFlag = "--format json", "--format json"
	case word == "json" && c.jsonFlag == "":
		c.jsonFlag = name
	}
	entry := []string{"-", markdown.CodeSpan(text.OneLine(spelling)), "—", cmp.Or(prose(flag.Summary), Gap)}
	for _, other := range flag.Names {
		if other != name {
			entry = append(entry, "(also "+markdown.CodeSpan(other)+")")
		}
	}
	c.flags = append(c.flags, strings.Join(entry, " "))
}

const doctorExample = `{
  "status": "pass",
  "checks": [{"name": "` + Gap + `", "status": "pass"}]
}`

func (c draftCommand) blocks() []string {
	blocks := []string{"### " + prose(c.title), cmp.Or(prose(c.summary), Gap+": what it does.")}
	if len(c.flags) > 0 {
		blocks = append(blocks, "**Flags:**\n"+strings.Join(c.flags, "\n"))
	}
	if c.jsonFlag != "" && strings.HasSuffix(c.title, " doctor") {
		blocks = append(blocks, "**JSON output:**\n"+fenced("json", doctorExample))
	} else if c.jsonFlag != "" {
		blocks = append(blocks, "**JSON output:**\n"+fenced("json", `{"`+Gap+`": "real output"}`))
	}
	return append(blocks, "**Exit codes:**\n- 0: success\n- 1: failure ("+Gap+": when)")
}

func fenced(language, content string) string { return "```" + language + "\n" + content + "\n```" }

var blockMarkup = text.Pattern("^[#>*+_=`~|-]|<[!?/]|<(?i:pre|script|style|textarea)")

// prose keeps a tool's own words from opening a heading, list, fence or comment.
func prose(words string) string { return blockMarkup().ReplaceAllString(text.OneLine(words), `\$0`) }

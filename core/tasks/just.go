package tasks

import (
	"path"
	"strings"

	"skillbench/core/shell"
)

func justRunner() runner {
	return runner{
		files:    []string{"justfile", "Justfile", ".justfile", "JUSTFILE", ".Justfile"},
		load:     loadJustfile,
		programs: map[string]func(call){"just": runJust},
	}
}

// justQueries are the options with which just runs no recipe of this folder.
const justQueries = `-l --list -s --show --summary --fmt --evaluate --dump --choose --init --set -g --global-justfile -h
	--help --version --groups --completions`

func loadJustfile(m *manifest) {
	if recipe := readJustModule(m, m.file, "", nil).first; recipe != nil {
		recipe.Default = true
	}
}

func runJust(c call) {
	args := flags{
		valued:   "-f --justfile -d --working-directory --dotenv-path -E --shell --color",
		switches: "-q --quiet -v --verbose --yes --unstable --no-deps -n --dry-run",
	}.leading(c.words[1:])
	if args.has(justQueries) {
		c.step()
		return
	}
	words := args.operands
	for len(words) > 0 && strings.Contains(words[0].Text, "=") {
		words = words[1:]
	}
	// "just web/test" looks for a justfile in web.
	if len(words) > 0 && strings.Contains(words[0].Text, "/") {
		folder, name := path.Split(words[0].Text)
		if c.dir = path.Join(c.dir, folder); c.x.manifest("just", c.dir) == nil {
			c.step()
			return
		}
		if words[0] = part(words[0], len(folder), len(folder)+len(name)); name == "" {
			words = words[1:]
		}
	}
	m, ok := c.chosen(args.values("-f --justfile"), c.x.nearest)
	if ok && len(words) == 0 {
		c.runDefault(m)
	}
	for ok && len(words) > 0 {
		words = c.justRecipe(m, words)
	}
}

// justRecipe runs the recipe that words open with, and returns those that it leaves for the next.
func (c call) justRecipe(m *manifest, words []shell.Word) []shell.Word {
	prefix := ""
	for m.find(prefix+words[0].Text) == nil && m.find(prefix+words[0].Text+"::") != nil {
		if prefix += words[0].Text + "::"; len(words) == 1 {
			c.run(m.find(prefix), nil)
			return nil
		}
		words = words[1:]
	}
	task := m.find(prefix + words[0].Text)
	switch {
	case task != nil:
		taken := 1 + min(task.parameters, len(words)-1)
		c.run(task, shell.Texts(words[1:taken]))
		return words[taken:]
	case strings.HasPrefix(words[0].Text, "-"):
		c.unsure = true
	case prefix != "" && !m.open:
		var names []string
		for _, name := range m.offered() {
			if name, inside := strings.CutPrefix(name, prefix); inside {
				names = append(names, name)
			}
		}
		c.unknown("the module "+strings.TrimSuffix(prefix, "::"), "recipe", words[0], names)
	default:
		c.lacks(m, "recipe", words[0])
	}
	return nil
}

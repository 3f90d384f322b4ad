package tasks

import "skillbench/core/tree"

func pipenvRunner() runner {
	return runner{files: []string{"Pipfile"}, load: loadPipfile, programs: map[string]func(call){"pipenv": pipenv}}
}

// pipfile parses a Pipfile, which is TOML under another name.
func (x *Index) pipfile(file string) *tree.Node {
	source, _ := x.repo.Read(file)
	root, _ := tree.TOML(source)
	return root
}

func loadPipfile(m *manifest) {
	for _, node := range m.x.pipfile(m.file).Get("scripts").Members() {
		m.addScript("pipenv", node, node.Text(), "pipenv", "run")
	}
}

func pipenv(c call) {
	if len(c.words) > 2 && c.words[1].Text == "run" {
		c.scriptOrProgram(c.x.nearest("pipenv", c.dir), c.words[2:])
		return
	}
	c.step()
}

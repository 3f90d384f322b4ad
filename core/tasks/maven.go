package tasks

import (
	"path"
	"strings"
)

// mavenRunner has no tasks of its own. It checks the modules and the POM that a command picks.
func mavenRunner() runner { return runner{programs: map[string]func(call){"mvn": maven}} }

func maven(c call) {
	args := flags{valued: "-pl --projects -f --file"}.parse(c.words[1:])
	for _, file := range args.values("-f --file") {
		c.locate(file, MissingFile)
	}
	if args.has("-f --file") || !c.x.repo.IsFile(path.Join(c.dir, "pom.xml")) {
		c.step()
		return
	}
	for _, list := range args.values("-pl --projects") {
		for _, module := range commaParts(list) {
			// With a colon it is an artifact's id, not a folder.
			if !strings.ContainsAny(module.Text, ":!?") && module.Text[0] != '-' {
				c.locate(module, MissingFolder)
			}
		}
	}
	c.step()
}

package tasks

import (
	"slices"
	"strings"

	"skillbench/core/repo"
	"skillbench/core/text"
)

// gradleRunner never says no of a task: plugins define most of them.
func gradleRunner() runner {
	return runner{files: []string{"build.gradle.kts", "build.gradle"}, load: loadGradle, programs: map[string]func(call){"gradle": gradle}}
}

var (
	gradleTask = text.Pattern(`(?m)^([ \t]*)(?:(?:tasks\.(?:register|create)|task)(?:<(\w+)>)?[ (]+["']?(\w+)["']?(?:[(,] *(?:type: *)?(\w+))?|` +
		`val (\w+) by tasks\.(?:registering|creating)(?:\((\w+))?)`)
	gradleDependency = text.Pattern(`(?:dependsOn|finalizedBy)[ (:=]+([^\n]*)`)
)

func loadGradle(m *manifest) {
	command := "gradle"
	if m.x.repo.IsFile(repo.Join(m.dir, "gradlew")) {
		command = "./gradlew"
	}
	source := m.read(m.file)
	for _, found := range definitions(m.file, source, gradleTask) {
		name, kind := found.groups[2]+found.groups[4], found.groups[1]+found.groups[3]+found.groups[5]
		body, _, _ := strings.Cut(found.body, "\n"+found.groups[0]+"}")
		actions := embedded(body, found.source)
		for _, list := range gradleDependency().FindAllStringSubmatch(body, 50) {
			for _, needed := range quotedStrings(list[1]) {
				actions = append(actions, action{args: []string{"gradle", needed}})
			}
		}
		if kind == "Test" {
			actions = append(actions, action{args: []string{"gradle", "test", "--tests", name}})
		}
		m.add(&Task{Runner: "gradle", Name: name, Source: found.source, Summary: describe(actions), plan: plan(actions...)}, command)
	}
}

func gradle(c call) {
	args := flags{valued: "-p --project-dir -x --exclude-task --tests"}.parse(c.words[1:])
	c, ok := c.in(args.values("-p --project-dir"))
	if !ok {
		return
	}
	c.step()
	for _, name := range args.operands {
		if task := c.x.manifest("gradle", c.dir).find(strings.TrimPrefix(name.Text, ":")); task != nil && !slices.Contains(c.via, task) {
			c.run(task, nil)
		}
	}
}

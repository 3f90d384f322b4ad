package lint

import (
	"path"
	"slices"
	"strconv"
	"strings"

	"skillbench/core/hosts"
	"skillbench/core/inventory"
	"skillbench/core/skill"
	"skillbench/core/text"
)

func checkName(p *Pass, s *skill.Skill) {
	name, folder := s.Text("name"), s.Folder()
	fault := skill.NameFault(name)
	if fault == "" || isScaffold(s) || namedByPath(s) || requiredText(p, s, "name") {
		return
	}
	offer, title := folder, "name the skill after its folder"
	if skill.NameFault(folder) != "" {
		offer, title = skill.Slug(name), "spell the name as the specification does"
	}
	var finding *Finding
	fix := p.Choice
	if name == "" {
		// Hosts that load such a skill already call it by its folder.
		finding, fix = reportField(p, "name", "the skill has no name"), p.Safe
	} else {
		finding = reportField(p, "name", "the name %q %s", text.Shorten(name, skill.MaxName+1), fault)
		if index := strings.IndexAny(name, " _:."); index > 0 {
			finding.habitOf(shelfOf(s.Path)+name[index:index+1], 0)
		}
	}
	if skill.NameFault(offer) != "" {
		finding.WithFix(p.Ask("name the skill", "Name, in lower-case letters, digits and hyphens", setField(p, "name")))
	} else if finding.WithFix(fix(title, setField(p, "name")(p.Source, offer)...)); offer == folder || folder == "" {
		finding.WithHelp("use " + strconv.Quote(offer))
	} else {
		finding.WithHelp("use " + strconv.Quote(offer) + ", for the folder too")
	}
}

func checkNameFolder(minor bool) func(*Pass, *skill.Skill) {
	return func(p *Pass, s *skill.Skill) {
		name, folder := s.Text("name"), s.Folder()
		if folder == "" || s.NamedAsFolder() || isScaffold(s) || skill.NameFault(name) != "" && !namedByPath(s) {
			return
		}
		if minor == (s.Installed || s.Catalogued() || namedByPlugin(s) || partOfAnother(p.Repo, s.Path)) {
			reportNameFolder(p, name, folder)
		}
	}
}

// isScaffold reports whether a skill is there to be copied and filled in.
func isScaffold(s *skill.Skill) bool {
	return s.Published() && text.Among(skill.Slug(s.Folder()), "template skill-template template-skill")
}

// namedByPath reports whether a catalogue names a skill by its category and folder, as in "sdk/android".
func namedByPath(s *skill.Skill) bool {
	return s.Catalogued() && strings.Contains(s.Text("name"), "/") && strings.HasSuffix(path.Dir(s.Path), "/"+s.Text("name"))
}

// namedByPlugin reports whether a published skill's name is its folder's, after that of the plugin which holds it.
func namedByPlugin(s *skill.Skill) bool {
	return s.Published() && s.Text("name") == path.Base(path.Dir(shelfOf(s.Path)))+"-"+s.Folder()
}

func reportNameFolder(p *Pass, name, folder string) {
	finding := reportField(p, "name", "the name %q is not the folder's, %q", name, folder).WithHelp("rename one to match the other")
	shelf := path.Dir(path.Dir(p.File.Path))
	if twin := path.Join(shelf, name, inventory.SkillFile); p.Repo.Exists(twin) {
		finding.WithHelp("it is a duplicate of the name of " + twin + ", and a host loads only one: give it its own")
	}
	if skill.NameFault(folder) == "" {
		finding.WithFix(p.Choice("keep the folder's name, "+folder, setField(p, "name")(p.Source, folder)...))
	}
	finding.WithFix(renameFolder(p, name)...).habitOf(shelf, len(p.Repo.List(shelf)))
}

func checkNameHost(p *Pass, s *skill.Skill) {
	switch name := s.Text("name"); {
	case skill.NameFault(name) != "" || !s.NamedAsFolder():
	case !skill.IsASCII(name) && affected(p, hosts.SkipNonASCIIName) != 0:
		reportField(p, "name", "%s refuses the name %q, which is not ASCII", hosts.SkipNonASCIIName, name)
	case slices.Contains(hosts.ReservedNames, name) && affected(p, hosts.SkipReservedName) != 0:
		reportField(p, "name", "%s reserves the name %q", hosts.SkipReservedName, name)
	}
}

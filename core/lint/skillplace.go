package lint

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"skillbench/core/edit"
	"skillbench/core/hosts"
	"skillbench/core/inventory"
	"skillbench/core/markdown"
	"skillbench/core/repo"
	"skillbench/core/skill"
)

func skillPlaceRules() []Rule {
	return []Rule{{
		ID: "skill/file-name", Severity: Error, On: inventory.Skill, Check: checkFileName,
		Summary: "A skill's file is not NAME/SKILL.md",
		Why: "Hosts look for exactly that name, in a folder of the skill's own. `skill.md` works on macOS and Windows and vanishes on Linux. " +
			"A loose `skills/NAME.md` is not loaded.",
	}, {
		ID: "skill/linked-file", Severity: Warning, On: inventory.Skill, Check: checkLinkedFile,
		Summary: "A SKILL.md in Codex's folder is a symlink",
		Why:     "Codex follows a symlink to a skill's folder, but skips a SKILL.md that is itself a link, without a word.",
	}, {
		ID: "skill/category-folder", Severity: Warning, On: inventory.Skill, Check: checkCategory,
		Summary: "A skill lies too deep for the host whose folder it is in",
		Why:     "Claude Code and Gemini CLI look exactly one folder below their skills folder, so they miss `skills/category/NAME/SKILL.md`. Codex looks six down.",
	}, {
		ID: "skill/duplicate", Severity: Warning, Check: checkDuplicates,
		Summary: "Two different skills have one name",
		Why:     "A host that finds both loads only one, and hosts disagree on which. Copies that are kept for different hosts, with the same description, are fine.",
	}}
}

func checkFileName(p *Pass) {
	for _, name := range p.File.Paths {
		dir, base := path.Dir(name), path.Base(name)
		if base == inventory.SkillFile {
			return
		}
		if !strings.EqualFold(base, inventory.SkillFile) {
			// Moving it into a folder would break its relative links.
			fix := p.Choice("move it into a folder of its own")
			fix.Patch.MoveTo = path.Join(dir, skill.FolderName(name), inventory.SkillFile)
			p.ReportFile("hosts do not load a skill that is a loose file").WithHelp("move it to " + fix.Patch.MoveTo).WithFix(fix)
			return
		}
	}
	finding := p.ReportFile("the file is named %s, and hosts on Linux find only %s", path.Base(p.File.Path), inventory.SkillFile).
		WithHelp("rename it with git mv, which records a change of case")
	if entry, _ := p.Repo.Lookup(p.File.Path); !entry.IsSymlink() {
		fix := p.Safe("rename the file to " + inventory.SkillFile)
		fix.Patch.MoveTo = repo.Join(path.Dir(p.File.Path), inventory.SkillFile)
		finding.WithFix(fix)
	}
}

// renameFolder offers to move a skill to a folder of its name, if it is alone in its own and no link leads there.
func renameFolder(p *Pass, name string) []Fix {
	dir := path.Dir(p.File.Path)
	target := repo.Join(path.Dir(dir), name)
	if len(p.File.Paths) > 1 || len(p.Repo.List(dir)) > 1 || p.Repo.Exists(target) {
		return nil
	}
	return []Fix{{Kind: Choice, Title: "keep the name, and move the skill to " + target,
		Patch: edit.Patch{Path: p.File.Path, Base: p.digest(), MoveTo: repo.Join(target, inventory.SkillFile)}}}
}

func checkLinkedFile(p *Pass) {
	s := skillOf(p)
	for i, name := range s.Paths {
		if !s.Locations[i].Look.Has(hosts.SkipLinkedFile & p.Hosts) {
			continue
		}
		if entry, _ := p.Repo.Lookup(name); entry.IsSymlink() {
			p.At(name).ReportFile("%s skips a SKILL.md that is a symlink", hosts.SkipLinkedFile).WithHelp("link the skill's folder instead")
		}
	}
}

func checkCategory(p *Pass) {
	s := skillOf(p)
	var found hosts.Set
	for _, at := range s.Locations {
		found |= at.Find
	}
	for i, at := range s.Locations {
		missing := at.Look &^ found & p.Hosts
		// Every host but one shares .agents/skills, so Gemini matters there only where it is in use.
		if at.Folder != ".gemini/skills" && p.Hosts == hosts.All && missing != 0 && !p.Repo.Exists(".gemini") && !p.Repo.Exists("GEMINI.md") {
			missing &^= hosts.Gemini
		}
		if folder := path.Join(at.Scope, at.Folder); missing != 0 && !partOfAnother(p.Repo, s.Paths[i]) {
			p.ReportFile("%s does not look for skills in %s", missing, path.Join(folder, at.Category)).
				WithHelp("move or link the skill's folder straight under " + folder).causedBy(folder)
			return
		}
	}
}

// partOfAnother reports whether a skill lies inside another, or inside a plugin in its skills folder.
func partOfAnother(r *repo.Repo, file string) bool {
	for dir := path.Dir(path.Dir(file)); dir != "." && path.Base(dir) != "skills"; dir = path.Dir(dir) {
		if r.Exists(repo.Join(dir, inventory.SkillFile)) || r.Exists(repo.Join(dir, ".claude-plugin")) {
			return true
		}
	}
	return false
}

// checkDuplicates reads only skills whose folders have one name: any other clash is a skill/name-folder finding.
func checkDuplicates(p *Pass) {
	byFolder := map[string][]*inventory.File{}
	for _, file := range p.Inventory().Of(inventory.Skill) {
		folder := skill.FolderName(file.Path)
		byFolder[folder] = append(byFolder[folder], file)
	}
	for _, files := range byFolder {
		if len(files) > 1 {
			reportClashes(p, files)
		}
	}
}

func reportClashes(p *Pass, files []*inventory.File) {
	type claim struct {
		path, description, collection string
		loaders                       hosts.Set
	}
	claims := map[string][]claim{}
	for _, file := range files {
		doc, err := markdown.Read(p.Repo, file.Path)
		if err != nil {
			continue
		}
		s := skill.New(file, doc)
		if s.Text("description") == "" || !s.NamedAsFolder() {
			continue
		}
		at := s.Locations[0]
		own := claim{file.Path, s.Text("description"), at.Folder, s.Audience() & p.Hosts}
		scope := at.Scope
		if s.Published() {
			if scope = collectionOf(file.Path); scope == "" || partOfAnother(p.Repo, file.Path) {
				continue
			}
		}
		index := slices.IndexFunc(claims[scope], func(first claim) bool {
			// Cursor also looks in other hosts' folders, which hold those hosts' editions.
			rivals := first.loaders&own.loaders&^hosts.Cursor != 0 && first.description != own.description
			return rivals || first.loaders.Has(own.loaders) && first.collection == own.collection
		})
		if index < 0 {
			claims[scope] = append(claims[scope], own)
			continue
		}
		p.At(file.Path).ReportLine(s.Fields.Get("name").KeyLine, "%s is also named %q, and a host that finds both loads only one", claims[scope][index].path, s.Text("name")).
			WithHelp("rename one, or make one a link to the other's folder").habitOf(scope, 0)
	}
}

// shelfOf returns the skills folder that a skill is in, or else the folder that holds the skill's own.
func shelfOf(file string) string { return cmp.Or(collectionOf(file), path.Dir(path.Dir(file))) }

// collectionOf returns the skills folder that a published skill is installed with, or "". Each plugin
// has its own, and a category that is named for a host holds that host's edition of the same skills.
func collectionOf(file string) string {
	above, below, found := strings.Cut("/"+file, "/skills/")
	if !found {
		return ""
	}
	above, category := strings.TrimPrefix(above, "/"), path.Dir(path.Dir(below))
	if slices.ContainsFunc(hosts.All.IDs(), func(id string) bool { return strings.Contains(category, id) }) {
		return path.Join(above, "skills", category)
	}
	return path.Join(above, "skills")
}

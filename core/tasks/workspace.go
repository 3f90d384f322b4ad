package tasks

import (
	"path"
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"

	"skillbench/core/repo"
	"skillbench/core/shell"
)

// inWorkspace reports whether dir matches the member patterns of the workspace at root.
func inWorkspace(root string, patterns []string, dir string) bool {
	relative, included := strings.TrimPrefix(dir, repo.Join(root, "")), false
	for _, glob := range patterns {
		glob, negated := strings.CutPrefix(glob, "!")
		if matched, _ := doublestar.Match(path.Clean(glob), relative); matched && negated {
			return false
		} else if matched {
			included = true
		}
	}
	return included
}

// members returns the folders under root that match patterns and hold the manifest.
func (x *Index) members(root string, patterns []string, manifest string) []string {
	var dirs []string
	for _, glob := range first(patterns, 2000) {
		if strings.HasPrefix(glob, "!") {
			continue
		}
		for _, file := range x.repo.Glob(root, path.Join(glob, manifest)) {
			if dir := path.Dir(file); dir != root && inWorkspace(root, patterns, dir) {
				dirs = append(dirs, dir)
			}
		}
	}
	slices.Sort(dirs)
	return slices.Compact(dirs)
}

// listsAll reports whether members finds all that patterns stand for: none leads outside, into a submodule, or has a form that is not read.
func (x *Index) listsAll(root string, patterns []string) bool {
	return len(patterns) > 0 && !slices.ContainsFunc(patterns, func(glob string) bool {
		return strings.HasPrefix(glob, "..") || strings.Contains(glob, "(") || x.inSubmodule(path.Join(root, glob))
	})
}

// workspace is the packages of one JavaScript workspace, its root first.
type workspace struct {
	packages []*NodePackage
	byName   map[string]*NodePackage
	// complete is false where members may be missing from the list.
	complete bool
}

func (x *Index) workspace(root string) *workspace {
	return cached(x, cacheKey{kind: "workspace", path: root}, func() *workspace {
		w := &workspace{byName: map[string]*NodePackage{}}
		patterns := x.workspacePatterns(root)
		w.complete = x.listsAll(root, patterns)
		for _, dir := range append([]string{root}, x.members(root, patterns, "package.json")...) {
			if p := x.Node(dir); p != nil {
				w.packages, w.complete = append(w.packages, p), w.complete && p.Manifest != nil
				if p.Name != "" {
					w.byName[p.Name] = p
				}
			}
		}
		return w
	})
}

// workspaceAround returns the workspace that a command in dir works on.
func (x *Index) workspaceAround(dir string) (*workspace, string) {
	for current := range repo.Upward(dir) {
		if len(x.workspacePatterns(current)) > 0 {
			return x.workspace(current), current
		}
	}
	return &workspace{}, dir
}

// selected returns the packages that filters pick, by name, glob or folder, and whether that is known for sure.
// With no filter it is every member.
func (c call) selected(filters []shell.Word) ([]*NodePackage, bool) {
	w, root := c.x.workspaceAround(c.dir)
	var picked []*NodePackage
	narrowed, certain := false, w.complete
	for _, filter := range filters {
		selector := withoutRelatives(filter)
		if strings.HasPrefix(selector.Text, "!") || strings.ContainsAny(selector.Text, "[$") {
			certain = false
			continue
		}
		matching := c.matchingPackages(w, root, selector.Text)
		if len(matching) == 0 && w.complete && !strings.Contains(selector.Text, "*") {
			c.noPackage(w, root, selector)
		}
		picked = append(picked, matching...)
		narrowed, certain = true, certain && selector.Text == filter.Text
	}
	if !narrowed {
		picked = below(root, w.packages)
	}
	return picked, certain && len(picked) > 0
}

// withoutRelatives takes off the dots by which a filter adds a package's dependencies or dependents.
func withoutRelatives(filter shell.Word) shell.Word {
	name := strings.Trim(strings.TrimSuffix(strings.TrimPrefix(filter.Text, "..."), "..."), "^")
	if name == filter.Text {
		return filter
	}
	start := strings.Index(filter.Text, name)
	return part(filter, start, start+len(name))
}

func (c call) matchingPackages(w *workspace, root, selector string) []*NodePackage {
	if p := w.byName[selector]; p != nil {
		return []*NodePackage{p}
	}
	// Only npm takes a plain word for a path from the working folder.
	from := c.dir
	if c.words[0].Text != "npm" && strings.IndexAny(selector, ".{") != 0 {
		from = root
	}
	return slices.DeleteFunc(slices.Clone(w.packages), func(p *NodePackage) bool { return !p.matches(selector, from, root) })
}

// below returns packages without the one at root.
func below(root string, packages []*NodePackage) []*NodePackage {
	return slices.DeleteFunc(slices.Clone(packages), func(p *NodePackage) bool { return p.Dir == root })
}

func (c call) noPackage(w *workspace, root string, filter shell.Word) {
	isPath := strings.HasPrefix(filter.Text, ".") || strings.Contains(filter.Text, "/") && filter.Text[0] != '@'
	switch {
	case strings.HasPrefix(filter.Text, "{") || c.x.repo.Exists(path.Join(root, filter.Text)):
	case isPath:
		c.locate(filter, MissingFolder)
	default:
		c.dead(filter, func() Dead { return lacking("the workspace", "package", filter.Text, w.renamed(filter.Text)) })
	}
}

// renamed returns the packages that a name may stand for now. A package keeps its folder more often than its name,
// and a scope that all of them share says nothing.
func (w *workspace) renamed(name string) []string {
	byShortName := map[string]string{}
	var shortNames []string
	for _, p := range w.packages {
		if p.Name == "" {
			continue
		}
		if path.Base(p.Dir) == path.Base(name) || path.Base(p.Name) == path.Base(name) {
			return []string{p.Name}
		}
		byShortName[path.Base(p.Name)], shortNames = p.Name, append(shortNames, path.Base(p.Name))
	}
	found := likely(path.Base(name), shortNames)
	for i, short := range found {
		found[i] = byShortName[short]
	}
	return found
}

// matches reports whether a filter picks p: by name, whose scope may be left out, or by its folder from dir or the root.
func (p *NodePackage) matches(selector, dir, root string) bool {
	selector = strings.Trim(selector, "{}")
	if name := p.Name; name != "" && (wildcardMatch(selector, name) || wildcardMatch(selector, path.Base(name))) {
		return true
	}
	fromRoot := path.Join(root, selector)
	return doublestar.MatchUnvalidated(path.Join(dir, selector), p.Dir) ||
		p.Dir != root && (doublestar.MatchUnvalidated(fromRoot, p.Dir) || fromRoot == path.Dir(p.Dir))
}

// fanOut returns the call as a workspace tool passes it to packages.
func (c call) fanOut(packages []*NodePackage, args arguments) call {
	if !c.follow {
		return c
	}
	w, root := c.x.workspaceAround(c.dir)
	c.members = true
	switch {
	case args.has("--affected --since") || args.subcommand() == "affected" ||
		slices.ContainsFunc(args.options, func(o option) bool { return strings.Contains(o.value.Text, "[") }):
		c.partial = Affected
	case len(below(root, packages)) < len(below(root, w.packages)):
		c.partial = Filtered
	}
	return c
}

// runInEach runs a script in those of packages that have it, and reports whether any has.
func (c call) runInEach(packages []*NodePackage, name string, args []shell.Word) bool {
	found := false
	for _, p := range packages {
		if task := c.x.manifest("npm", p.Dir).find(name); task != nil {
			c.run(task, shell.Texts(args))
			found = true
		}
	}
	return found
}

// noneHas ends a call for a script that none of packages has.
func (c call) noneHas(packages []*NodePackage, certain bool, name shell.Word) {
	switch {
	case !certain:
		c.step()
	case len(packages) == 1:
		c.lacks(c.x.manifest("npm", packages[0].Dir), "script", name)
	default:
		var names []string
		for _, p := range packages {
			names = append(names, c.x.manifest("npm", p.Dir).offered()...)
		}
		c.unknown("the workspace", "script", name, names)
		c.emit()
	}
}

func (x *Index) workspacePatterns(dir string) []string {
	return cached(x, cacheKey{kind: "workspace patterns", path: dir}, func() []string {
		workspaces := x.Document(repo.Join(dir, "package.json")).Get("workspaces")
		return slices.Clip(slices.Concat(
			x.Document(repo.Join(dir, "pnpm-workspace.yaml")).Get("packages").Strings(),
			workspaces.Strings(), workspaces.Get("packages").Strings(),
			x.Document(repo.Join(dir, "lerna.json")).Get("packages").Strings()))
	})
}

package core

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"skillbench/core/edit"
	"skillbench/core/inventory"
	"skillbench/core/macro"
	"skillbench/core/markdown"
	"skillbench/core/repo"
	"skillbench/core/snapshot"
	"skillbench/core/template"
)

// Render asks for a macro or a task template to be filled.
type Render struct {
	// Target is a macro's name or a file, as typed, and Path is the same as a path for the operating system.
	Target, Path string
	Args         macro.Args
	// Roots stand in for the configuration's macro roots.
	Roots []string
}

// Rendered is a filled macro or template.
type Rendered struct {
	File string `json:"file"`
	Text string `json:"text"`
	// Unfilled are a template's placeholders that had no value, and Unused the arguments that nothing took.
	Unfilled []string `json:"unfilled"`
	Unused   []string `json:"unused_arguments"`
}

// Run renders the macro of that name, or else the file. Neither takes a walk of the repository.
func (r Render) Run(ctx context.Context, s *snapshot.Snapshot) (Rendered, error) {
	isName := filepath.Base(r.Target) == r.Target && filepath.Ext(r.Target) == ""
	if isName {
		registry, err := macro.Load(s, r.Roots...)
		if err != nil {
			return Rendered{}, err
		}
		if found, err := registry.Find(r.Target); err == nil {
			return r.macro(s, found)
		}
	}
	doc, err := ReadNamed(s, r.Path)
	if _, missing := errors.AsType[*repo.NotFoundError](err); missing && isName {
		return Rendered{}, r.explainName(s)
	} else if err != nil {
		return Rendered{}, err
	}
	if dialect := r.dialect(s, doc.Path); dialect != "" {
		return r.macro(s, macro.FromSource(doc.Path, dialect, doc.Source))
	}
	return r.template(ctx, s, doc)
}

// explainName looks among the hosts' commands too, since one of theirs may have been meant.
func (r Render) explainName(s *snapshot.Snapshot) error {
	registry, err := macro.Open(s, r.Roots...)
	if err != nil {
		return err
	}
	found, err := registry.Find(r.Target)
	if err == nil {
		_, err = r.macro(s, found)
	}
	return err
}

// dialect says whether a file is a macro, by its folder.
func (r Render) dialect(s *snapshot.Snapshot, name string) inventory.Dialect {
	if slices.ContainsFunc(r.Roots, func(root string) bool { return filepath.Clean(root) == filepath.Dir(r.Path) }) {
		return macro.Liquid
	}
	cfg, _ := s.Config()
	if slices.Contains(cfg.MacroRoots, path.Dir(name)) {
		return macro.Liquid
	}
	return ""
}

func (r Render) macro(s *snapshot.Snapshot, m *macro.Macro) (Rendered, error) {
	turn, err := m.Render(macro.Env{Snapshot: s}, r.Args)
	return Rendered{m.Path, strings.TrimRight(turn, "\n") + "\n", []string{}, r.unused(m.Takes)}, err
}

func (r Render) template(ctx context.Context, s *snapshot.Snapshot, doc *markdown.Doc) (Rendered, error) {
	args := map[string]string{}
	for name, value := range r.Args {
		args[name] = value.String()
	}
	filled, err := template.Fill(ctx, s, doc.Path, doc.Source, args)
	unused := r.unused(func(name string) bool { return slices.Contains(filled.Names, name) })
	return Rendered{doc.Path, filled.Text, append([]string{}, filled.Unfilled...), unused}, err
}

func (r Render) unused(takes func(string) bool) []string {
	return append([]string{}, slices.DeleteFunc(slices.Sorted(maps.Keys(r.Args)), takes)...)
}

// Save plans writing the text to a file of the repository. One that has other content is kept unless force is set.
func (r Rendered) Save(file string, force bool) Planner {
	return func(s *snapshot.Snapshot) (edit.Plan, error) {
		plan := edit.Plan{Title: "render " + r.File}
		name, inside := locate(s.Repo, file)
		if !inside {
			return plan, fmt.Errorf("%s is outside the repository; redirect stdout to write there", file)
		}
		err := plan.Put(s.Repo, name, []byte(r.Text), func(before []byte) error {
			if !force && string(before) != r.Text {
				return fmt.Errorf("%s already exists; --force replaces it", name)
			}
			return nil
		})
		return plan, err
	}
}

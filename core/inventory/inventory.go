// Package inventory finds, in one walk, the files that a repository keeps for agents.
package inventory

import (
	"slices"
	"strings"

	"skillbench/core/repo"
)

// Kind is a set of the roles that a file can have.
type Kind uint8

// The roles. One file can have several: every Scope is an Instruction too.
const (
	// Skill is an Agent Skill's SKILL.md.
	Skill Kind = 1 << iota
	// Scope is an AGENTS.md or its override, which can hold a Commands section.
	Scope
	// Instruction is any file that a host loads as standing instructions.
	Instruction
	// Macro is a prompt file of any dialect.
	Macro
	// Template is a task template, whose placeholders a launcher fills.
	Template
	// Spec can hold VERIFY BY proofs.
	Spec
	// Tool is a SKILL.md in one of the two places where ANCC describes a command-line tool.
	Tool

	Any = Skill | Scope | Instruction | Macro | Template | Spec | Tool
)

// Dialect is a macro's format, which follows from its folder.
type Dialect string

// The dialects.
const (
	Liquid   Dialect = "liquid"
	Claude   Dialect = "claude"
	OpenCode Dialect = "opencode"
	Gemini   Dialect = "gemini"
)

// File is one file, however many symlinks lead to it.
type File struct {
	// Path is where it is reported: its real path if that has a role, else the first link to it.
	Path string
	// Paths are all the places where it has a role, starting with Path.
	Paths []string
	// Kind is its roles in all of those places.
	Kind Kind
	// Dialect is set for a Macro, from the first of Paths that is one.
	Dialect Dialect
	// Installed is set for a skill that an installer copied from elsewhere, and will overwrite.
	Installed bool
}

// Is reports whether the file has any of the roles.
func (f *File) Is(kind Kind) bool { return f.Kind&kind != 0 }

// Inventory is what a walk found. Nothing was read, so a file may yet be refused.
type Inventory struct {
	// Files are in order of Path.
	Files []*File
	// Refused are the folders that could not be listed, and the links to agent folders that could not be followed.
	Refused []*repo.RefusedError
}

// Of returns the files that have any of the roles.
func (inv *Inventory) Of(kind Kind) []*File {
	var files []*File
	for _, file := range inv.Files {
		if file.Is(kind) {
			files = append(files, file)
		}
	}
	return files
}

// Find returns the file whose Path is name, or nil.
func (inv *Inventory) Find(name string) *File {
	index, found := slices.BinarySearchFunc(inv.Files, name, func(f *File, name string) int { return strings.Compare(f.Path, name) })
	if !found {
		return nil
	}
	return inv.Files[index]
}

package repo

import (
	"io/fs"
	"os"
	"slices"
	"strings"
	"sync"

	"golang.org/x/text/unicode/norm"
)

// Entry is one name in a folder. A symlink is described as itself.
type Entry struct {
	Name string
	Type fs.FileMode
}

// IsDir reports whether the entry is a folder, and not a link to one.
func (e Entry) IsDir() bool { return e.Type.IsDir() }

// IsSymlink reports whether the entry is a symlink.
func (e Entry) IsSymlink() bool { return e.Type&fs.ModeSymlink != 0 }

type folder struct {
	list    sync.Once
	entries []Entry
	err     error

	loadIgnores sync.Once
	ignores     *ignoreFile

	fold      sync.Once
	spellings map[string]string
}

// folder lists dir, whose path holds no symlink.
func (r *Repo) folder(dir string) *folder {
	f := r.listed(dir)
	if f == nil {
		r.mu.Lock()
		if f = r.folders[dir]; f == nil {
			f = &folder{}
			r.folders[dir] = f
		}
		r.mu.Unlock()
	}
	f.list.Do(func() {
		if f.entries, f.err = readFolder(r.Abs(dir)); f.err != nil {
			f.err = unreadable(dir, f.err)
		}
	})
	return f
}

// listed returns a folder that has been asked for before, or nil.
func (r *Repo) listed(dir string) *folder {
	r.mu.RLock()
	defer r.mu.RUnlock()
	return r.folders[dir]
}

func readFolder(absolute string) ([]Entry, error) {
	found, err := os.ReadDir(absolute)
	entries := make([]Entry, len(found))
	for i, entry := range found {
		entries[i] = Entry{entry.Name(), entry.Type()}
	}
	return entries, err
}

func (f *folder) find(name string) (Entry, bool) {
	index, ok := slices.BinarySearchFunc(f.entries, name, func(e Entry, name string) int { return strings.Compare(e.Name, name) })
	if !ok {
		return Entry{}, false
	}
	return f.entries[index], true
}

// spelling returns the first entry that is name but for letter case and Unicode form, or "".
func (f *folder) spelling(name string) string {
	folded := func(name string) string { return strings.ToLower(norm.NFC.String(name)) }
	f.fold.Do(func() {
		f.spellings = make(map[string]string, len(f.entries))
		for _, entry := range slices.Backward(f.entries) {
			f.spellings[folded(entry.Name)] = entry.Name
		}
	})
	return f.spellings[folded(name)]
}

// List returns dir's entries in name order, or none if it cannot be listed. Do not change the result.
func (r *Repo) List(dir string) []Entry {
	target, entry, err := r.resolve(dir)
	if err != nil || !entry.IsDir() {
		return nil
	}
	return r.folder(target).entries
}

// Join is path.Join for a clean folder and one name, without the cost of cleaning.
func Join(dir, name string) string {
	if dir == "." {
		return name
	}
	return dir + "/" + name
}

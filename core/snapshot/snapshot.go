// Package snapshot is one moment of a repository. Each part loads on first
// use and is then kept, so a command pays only for what it looks at.
package snapshot

import (
	"sync"

	"skillbench/core/config"
	"skillbench/core/contract"
	"skillbench/core/detect"
	"skillbench/core/inventory"
	"skillbench/core/markdown"
	"skillbench/core/repo"
	"skillbench/core/tasks"
)

// Snapshot is a repository seen from a working folder. It is safe for concurrent use.
type Snapshot struct {
	// Dir is the working folder, from the root.
	Dir string
	*parts
}

// parts is what every folder's view of the same moment shares.
type parts struct {
	Repo *repo.Repo

	config    func() (*config.Config, error)
	tasks     func() *tasks.Index
	inventory func() *inventory.Inventory
	docs      memo[*markdown.Doc]
	files     memo[*contract.File]
	offers    memo[detect.Offers]
}

// Open finds the repository around start, which becomes the working folder.
func Open(start string) (*Snapshot, error) {
	r, dir, err := repo.Find(start)
	if err != nil {
		return nil, err
	}
	return New(r, dir), nil
}

// New returns a snapshot of r with dir as the working folder.
func New(r *repo.Repo, dir string) *Snapshot {
	p := &parts{Repo: r}
	p.config = sync.OnceValues(func() (*config.Config, error) { return config.Load(r) })
	p.tasks = sync.OnceValue(func() *tasks.Index { return tasks.New(r) })
	p.inventory = sync.OnceValue(func() *inventory.Inventory {
		cfg, err := p.config()
		if err != nil {
			cfg = config.Default()
		}
		return inventory.Scan(r, cfg)
	})
	return &Snapshot{Dir: dir, parts: p}
}

// Fresh returns a snapshot of the same place that has read nothing yet.
func (s *Snapshot) Fresh() *Snapshot { return New(s.Repo.Fresh(), s.Dir) }

// In returns the same moment seen from another folder.
func (s *Snapshot) In(dir string) *Snapshot { return &Snapshot{Dir: dir, parts: s.parts} }

// Config returns the configuration. The error is a *config.Error.
func (s *Snapshot) Config() (*config.Config, error) { return s.config() }

// Tasks returns the index of what the repository can run.
func (s *Snapshot) Tasks() *tasks.Index { return s.tasks() }

// Inventory walks the whole repository for its agent files. A bad configuration counts as none here.
func (s *Snapshot) Inventory() *inventory.Inventory { return s.inventory() }

// Doc returns a Markdown file and keeps it. To pass over thousands of files once, use markdown.Read.
func (s *Snapshot) Doc(name string) (*markdown.Doc, error) {
	return s.docs.get(name, func() (*markdown.Doc, error) { return markdown.Read(s.Repo, name) })
}

// ContractFile returns a Markdown file read as a contract.
func (s *Snapshot) ContractFile(name string) (*contract.File, error) {
	return s.files.get(name, func() (*contract.File, error) {
		doc, err := s.Doc(name)
		if err != nil {
			return nil, err
		}
		return contract.Parse(doc), nil
	})
}

// Contract returns the contract files from dir up to the root. One that
// cannot be read is an error, since it may bind any slot.
func (s *Snapshot) Contract(dir string) (contract.Scopes, error) {
	var scopes contract.Scopes
	for folder := range repo.Upward(dir) {
		name, exists := contract.Locate(s.Repo, folder)
		if !exists {
			continue
		}
		file, err := s.ContractFile(name)
		if err != nil {
			return nil, err
		}
		scopes = append(scopes, file)
	}
	return scopes, nil
}

// Offers returns the commands that could fill each slot of the scope in dir.
func (s *Snapshot) Offers(dir string) detect.Offers {
	offers, _ := s.offers.get(dir, func() (detect.Offers, error) { return detect.Suggest(s.Repo, s.Tasks(), dir), nil })
	return offers
}

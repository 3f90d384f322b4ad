package repo

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"strings"
)

// RevisionError is a revision that git does not know.
type RevisionError struct{ Revision string }

func (e *RevisionError) Error() string {
	return fmt.Sprintf("git knows no revision %q here; a shallow clone may need to fetch it", e.Revision)
}

// treeEntry is one line of git ls-tree.
type treeEntry struct{ mode, object, name string }

// Git's modes for what is not a plain file.
const (
	submoduleMode  = "160000"
	symlinkMode    = "120000"
	executableMode = "100755"
)

// Export writes a revision's files into an empty folder, and opens that. The files named
// by current are taken as they are now. Unlike a checkout or an archive, it runs no filter.
func (r *Repo) Export(ctx context.Context, revision, folder string, current ...string) (*Repo, error) {
	gitDir, err := r.Git(ctx, "rev-parse", "--absolute-git-dir")
	if err != nil {
		return nil, err
	}
	tree, err := r.Git(ctx, "rev-parse", "--verify", "--quiet", "--end-of-options", revision+"^{tree}")
	if err != nil {
		return nil, &RevisionError{revision}
	}
	listing, err := r.Git(ctx, "ls-tree", "-r", "-z", tree)
	if err != nil {
		return nil, err
	}
	root, err := os.OpenRoot(folder)
	if err != nil {
		return nil, err
	}
	defer root.Close()
	if err := r.writeObjects(ctx, root, parseTree(listing)); err != nil {
		return nil, err
	}
	for _, name := range current {
		err = errors.Join(err, root.RemoveAll(name))
		if content, readErr := r.Read(name); readErr == nil {
			err = errors.Join(err, root.WriteFile(name, content, 0o600))
		}
	}
	// The pointer lets git answer questions about tags there too.
	if err = errors.Join(err, root.WriteFile(".git", []byte("gitdir: "+gitDir+"\n"), 0o600)); err != nil {
		return nil, err
	}
	return Open(folder)
}

func parseTree(listing string) (entries []treeEntry) {
	for line := range strings.SplitSeq(listing, "\x00") {
		head, name, _ := strings.Cut(line, "\t")
		if fields := strings.Fields(head); len(fields) == 3 && filepath.IsLocal(name) && !InGitFolder(name) {
			entries = append(entries, treeEntry{fields[0], fields[2], name})
		}
	}
	return entries
}

func (r *Repo) writeObjects(ctx context.Context, root *os.Root, entries []treeEntry) error {
	var objects strings.Builder
	for _, entry := range entries {
		objects.WriteString(entry.object + "\n")
	}
	ctx, stop := context.WithCancel(ctx)
	defer stop()
	cmd := r.GitCommand(ctx, "cat-file", "--batch", "--buffer")
	cmd.Stdin = strings.NewReader(objects.String())
	output, err := cmd.StdoutPipe()
	if err == nil {
		err = cmd.Start()
	}
	if err != nil {
		return err
	}
	reader := bufio.NewReader(output)
	for _, entry := range entries {
		if err := writeObject(root, reader, entry); err != nil {
			stop()
			_ = cmd.Wait()
			return fmt.Errorf("cannot copy %s from git: %w", entry.name, err)
		}
	}
	return cmd.Wait()
}

// readObject reads one answer of cat-file. It keeps only enough of a huge file for it to be refused.
func readObject(reader *bufio.Reader) ([]byte, error) {
	header, err := reader.ReadString('\n')
	if err != nil {
		return nil, err
	}
	var object, kind string
	var size int64
	// An object that is missing, as a submodule's is, has no size and no content.
	if count, _ := fmt.Sscan(header, &object, &kind, &size); count < 3 {
		return nil, nil
	}
	content := make([]byte, min(size, MaxFileSize+1))
	if _, err := io.ReadFull(reader, content); err != nil {
		return nil, err
	}
	_, err = reader.Discard(int(size) - len(content) + len("\n"))
	return content, err
}

func writeObject(root *os.Root, reader *bufio.Reader, entry treeEntry) error {
	content, err := readObject(reader)
	if err != nil {
		return err
	}
	if err := root.MkdirAll(path.Dir(entry.name), 0o700); err != nil {
		return err
	}
	mode := fs.FileMode(0o600)
	switch entry.mode {
	case submoduleMode:
		return root.Mkdir(entry.name, 0o700)
	case symlinkMode:
		// Where the system allows no symlink, git too writes the target as text.
		if root.Symlink(string(content), entry.name) == nil {
			return nil
		}
	case executableMode:
		mode = 0o700
	}
	return root.WriteFile(entry.name, content, mode)
}

//go:build unix

package edit

import (
	"io/fs"
	"os"
	"syscall"

	"github.com/gofrs/flock"
)

// lockFor locks the root folder itself: that leaves no file, and holds across users and sandboxes.
func lockFor(root string) *flock.Flock { return flock.New(root, flock.SetFlag(os.O_RDONLY)) }

// keepOwner matters when root edits a user's file. Anyone else may lack the right, and the file is then theirs.
func keepOwner(file *os.File, original fs.FileInfo) {
	if stat, ok := original.Sys().(*syscall.Stat_t); ok {
		_ = file.Chown(int(stat.Uid), int(stat.Gid))
	}
}

func readOnlyFolder(info fs.FileInfo) bool { return info.Mode()&0o222 == 0 }

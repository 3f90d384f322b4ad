package edit

import (
	"crypto/sha256"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"github.com/gofrs/flock"
)

// lockFor uses a file outside the repository, since Windows cannot lock a folder.
func lockFor(root string) *flock.Flock {
	return flock.New(filepath.Join(os.TempDir(), fmt.Sprintf("skillbench-%x.lock", sha256.Sum256([]byte(strings.ToLower(root))))))
}

func keepOwner(*os.File, fs.FileInfo) {}

// readOnlyFolder is false because Windows does not enforce that attribute on folders.
func readOnlyFolder(fs.FileInfo) bool { return false }

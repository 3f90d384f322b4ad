package repo

import (
	"fmt"
	"io"
	"os"
	"syscall"
)

// MaxFileSize is the largest file that Read accepts.
const MaxFileSize = 4 << 20

// Read returns a file's bytes. The error is fs.ErrNotExist or a *RefusedError.
func (r *Repo) Read(name string) ([]byte, error) {
	target, err := r.regularFile(name)
	if err != nil {
		return nil, err
	}
	return ReadFile(name, r.Abs(target))
}

// Head returns up to limit bytes from the start of a file of any size, such as a lockfile.
func (r *Repo) Head(name string, limit int) ([]byte, error) {
	target, err := r.regularFile(name)
	if err != nil {
		return nil, err
	}
	return readStart(name, r.Abs(target), func(size int64) (int64, error) { return min(size, int64(limit)), nil })
}

// ReadFile is Read for a path that the user named, which may lie anywhere. Errors call it name.
func ReadFile(name, absolute string) ([]byte, error) {
	return readStart(name, absolute, func(size int64) (int64, error) {
		if size > MaxFileSize {
			return 0, &RefusedError{name, fmt.Sprintf("is %.1f MiB, over the limit of %d MiB", float64(size)/(1<<20), MaxFileSize>>20)}
		}
		return size, nil
	})
}

func (r *Repo) regularFile(name string) (string, error) {
	target, entry, err := r.resolve(name)
	if err == nil && !entry.Type.IsRegular() {
		err = notRegular(name)
	}
	return target, err
}

func notRegular(name string) error { return &RefusedError{name, "is not a regular file"} }

func readStart(name, absolute string, length func(size int64) (int64, error)) ([]byte, error) {
	// Without O_NONBLOCK, opening a FIFO waits for a writer.
	file, err := os.OpenFile(absolute, os.O_RDONLY|syscall.O_NONBLOCK, 0)
	if err != nil {
		return nil, unreadable(name, err)
	}
	defer file.Close()
	info, err := file.Stat()
	if err != nil {
		return nil, unreadable(name, err)
	}
	if !info.Mode().IsRegular() {
		return nil, notRegular(name)
	}
	size, err := length(info.Size())
	if err != nil {
		return nil, err
	}
	data := make([]byte, size)
	if _, err := io.ReadFull(file, data); err != nil {
		return nil, unreadable(name, err)
	}
	return data, nil
}

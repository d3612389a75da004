package output

import (
	"errors"
	"os"
	"path/filepath"
)

func exists(name string) bool {
	_, err := os.Lstat(name)
	return err == nil
}

// readRegular does not open a named pipe, which would block.
func readRegular(name string) ([]byte, error) {
	if info, err := os.Stat(name); err == nil && !info.Mode().IsRegular() {
		return nil, errors.New("not a regular file")
	}
	return os.ReadFile(name)
}

func removeIfThere(name string) error {
	if err := os.Remove(name); err != nil && exists(name) {
		return err
	}
	return nil
}

// relativeTo returns name as seen from folder, or unchanged when no such path exists.
func relativeTo(folder, name string) string {
	from, _ := filepath.Abs(folder) // Rel fails if either of these does
	to, _ := filepath.Abs(name)
	if relative, err := filepath.Rel(from, to); err == nil {
		return relative
	}
	return name
}

// cause drops the operation and path that the os package puts before an error.
func cause(err error) error {
	if inner := errors.Unwrap(err); inner != nil {
		return inner
	}
	return err
}

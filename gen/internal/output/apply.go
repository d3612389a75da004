package output

import (
	"crypto/rand"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"slices"

	"github.com/airgen/airgen/gen/internal/diag"
)

// Apply makes all the changes below dir, or none. It writes every new text under a hidden name first, so that a full
// disk or a read-only folder shows before any file is replaced.
func Apply(dir string, changes []Change, diags *diag.List) {
	t := &transaction{suffix: "." + rand.Text()}
	for _, step := range []func(Change) error{t.stage, t.commit} {
		for _, change := range changes {
			if err := step(change); err != nil {
				diags.Errorf(diag.Pos{File: filepath.Dir(change.File)}, "cannot update %s in this folder: %v", filepath.Base(change.File), cause(err))
				t.rollBack(diags)
				return
			}
		}
	}
	for _, change := range changes {
		if change.New == nil {
			removeEmptyFolders(filepath.Dir(change.File), filepath.Clean(dir))
		}
	}
}

// removeEmptyFolders removes folder and then its parents below top, as long as they are empty.
func removeEmptyFolders(folder, top string) {
	for folder != top && os.Remove(folder) == nil {
		folder = filepath.Dir(folder)
	}
}

// stagingName matches the hidden names that [transaction.staged] makes, which end in a [rand.Text].
var stagingName = regexp.MustCompile(`^\..+\.(go|s)\.[A-Z2-7]{26,}$`)

func isStaging(name string) bool { return stagingName.MatchString(filepath.Base(name)) }

type transaction struct {
	suffix string
	undo   []func() error
}

func (t *transaction) staged(c Change) string {
	return filepath.Join(filepath.Dir(c.File), "."+filepath.Base(c.File)+t.suffix)
}

func (t *transaction) stage(c Change) error {
	if c.New == nil {
		return nil
	}
	if err := t.makeFolder(filepath.Dir(c.File)); err != nil {
		return err
	}
	t.undo = append(t.undo, func() error { return removeIfThere(t.staged(c)) })
	return os.WriteFile(t.staged(c), c.New, 0o666)
}

func (t *transaction) makeFolder(dir string) error {
	if exists(dir) || dir == filepath.Dir(dir) {
		return nil
	}
	if err := t.makeFolder(filepath.Dir(dir)); err != nil {
		return err
	}
	// Another run may be making the same parent folder, which MkdirAll does not mind.
	if err := os.MkdirAll(dir, 0o777); err != nil {
		return err
	}
	t.undo = append(t.undo, func() error { return os.Remove(dir) })
	return nil
}

func (t *transaction) commit(c Change) (err error) {
	if c.New == nil {
		err = removeIfThere(c.File)
	} else {
		err = t.rename(c)
	}
	if err != nil {
		return err
	}
	t.undo = append(t.undo, func() error {
		if c.Old == nil {
			return os.Remove(c.File)
		}
		return os.WriteFile(c.File, c.Old, 0o666)
	})
	return nil
}

// rename puts a staged file in its place. A simultaneous run may have taken it for a leftover and deleted it.
func (t *transaction) rename(c Change) error {
	err := os.Rename(t.staged(c), c.File)
	if !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	if err := t.stage(c); err != nil {
		return err
	}
	return os.Rename(t.staged(c), c.File)
}

func (t *transaction) rollBack(diags *diag.List) {
	for _, undo := range slices.Backward(t.undo) {
		if err := undo(); err != nil {
			diags.Errorf(diag.Pos{}, "could not undo a change: %v", err)
		}
	}
}

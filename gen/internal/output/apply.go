package output

import (
	"crypto/rand"
	"os"
	"path/filepath"
	"slices"

	"github.com/airgen/airgen/gen/internal/diag"
)

// Apply makes all the changes or none. It writes every new text under a hidden name first, so that a full
// disk or a read-only folder shows before any file is replaced.
func Apply(changes []Change, diags *diag.List) {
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
			_ = os.Remove(filepath.Dir(change.File)) // succeeds only when the orphan leaves its folder empty
		}
	}
}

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
		err = os.Remove(c.File)
	} else {
		err = os.Rename(t.staged(c), c.File)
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

func (t *transaction) rollBack(diags *diag.List) {
	for _, undo := range slices.Backward(t.undo) {
		if err := undo(); err != nil {
			diags.Errorf(diag.Pos{}, "could not undo a change: %v", err)
		}
	}
}

func removeIfThere(name string) error {
	if !exists(name) {
		return nil
	}
	return os.Remove(name)
}

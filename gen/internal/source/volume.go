package source

import (
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"strings"
)

// A volume is a file system whose names are slash-separated paths as the user gave them.
type volume interface {
	fs.FS
	// absolute returns the path of name's file URL.
	absolute(name string) string
	// identity returns a path that all names of one file share, and that lies below the identity of its folder.
	identity(name string) (string, error)
}

type disk struct{}

func (disk) Open(name string) (fs.File, error) { return os.Open(name) }

// Stat spares fs.Stat from opening the file, which would block on a named pipe.
func (disk) Stat(name string) (fs.FileInfo, error) { return os.Stat(name) }

func (disk) absolute(name string) string {
	abs, _ := filepath.Abs(name) // without a working directory, opening the file fails too
	return "/" + strings.TrimPrefix(filepath.ToSlash(abs), "/")
}

func (disk) identity(name string) (string, error) {
	abs, err := filepath.Abs(name)
	if err != nil {
		return "", err
	}
	resolved, err := filepath.EvalSymlinks(abs)
	return filepath.ToSlash(resolved), err
}

// virtual is Options.FS.
type virtual struct{ fs.FS }

func (virtual) absolute(name string) string { return path.Join("/", name) }

func (virtual) identity(name string) (string, error) { return path.Join("virtual:", name), nil }

// below returns the part of name that follows the folder or URL prefix.
func below(prefix, name string) (rest string, ok bool) {
	if !strings.HasSuffix(prefix, "/") && !strings.HasSuffix(prefix, ":") {
		prefix += "/"
	}
	return strings.CutPrefix(name, prefix)
}

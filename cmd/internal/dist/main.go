// Dist builds airgen's release archives and their checksums. Run it from the root of the module:
//
//	go run ./cmd/internal/dist DIR GOOS/GOARCH...
package main

import (
	"archive/tar"
	"archive/zip"
	"bytes"
	"compress/gzip"
	"context"
	"crypto/sha256"
	"debug/buildinfo"
	"errors"
	"fmt"
	"io/fs"
	"log"
	"os"
	"os/exec"
	"path"
	"path/filepath"
	"runtime/debug"
	"strings"
	"testing/fstest"
	"time"
)

func main() {
	log.SetFlags(0)
	if len(os.Args) < 3 {
		log.Fatal("usage: dist DIR GOOS/GOARCH...")
	}
	if err := release(os.Args[1], os.Args[2:]); err != nil {
		log.Fatal(err)
	}
}

func release(dir string, platforms []string) error {
	if err := os.MkdirAll(dir, 0o777); err != nil {
		return err
	}
	var sums bytes.Buffer
	for _, platform := range platforms {
		name, data, err := archive(dir, platform)
		if err != nil {
			return fmt.Errorf("%s: %w", platform, err)
		}
		if err := os.WriteFile(filepath.Join(dir, name), data, 0o666); err != nil {
			return err
		}
		fmt.Fprintf(&sums, "%x  %s\n", sha256.Sum256(data), name)
		fmt.Println(filepath.Join(dir, name))
	}
	return os.WriteFile(filepath.Join(dir, "SHA256SUMS"), sums.Bytes(), 0o666)
}

func archive(dir, platform string) (name string, data []byte, err error) {
	goos, goarch, _ := strings.Cut(platform, "/")
	program, extension, pack := "airgen", ".tar.gz", packTar
	if goos == "windows" {
		program, extension, pack = "airgen.exe", ".zip", packZip
	}
	binary := filepath.Join(dir, program)
	defer os.Remove(binary)
	if _, err := goCommand([]string{"GOOS=" + goos, "GOARCH=" + goarch, "CGO_ENABLED=0"},
		"build", "-trimpath", "-buildvcs=auto", "-ldflags=-s -w", "-o", binary, "./cmd/airgen"); err != nil {
		return "", nil, err
	}
	info, err := buildinfo.ReadFile(binary)
	if err != nil {
		return "", nil, err
	}
	sources, err := documents(info)
	if err != nil {
		return "", nil, err
	}
	sources[program] = binary
	name = fmt.Sprintf("airgen_%s_%s_%s", strings.Trim(info.Main.Version, "()"), goos, goarch)
	files, err := gather(name, sources, program)
	if err != nil {
		return "", nil, err
	}
	data, err = pack(files)
	return name + extension, data, err
}

// documents maps names in the archive to the manual's files, and to the licences of the modules in the binary.
func documents(info *debug.BuildInfo) (map[string]string, error) {
	sources := map[string]string{}
	for _, pattern := range []string{"README.md", "LICENSE*", "docs/*.*"} {
		names, _ := filepath.Glob(pattern)
		for _, name := range names {
			sources[filepath.ToSlash(name)] = name
		}
	}
	for _, dep := range info.Deps {
		dir, err := goCommand(nil, "list", "-m", "-f", "{{.Dir}}", dep.Path)
		if err != nil {
			return nil, err
		}
		for _, pattern := range []string{"LICENSE*", "NOTICE*"} {
			names, _ := fs.Glob(os.DirFS(dir), pattern)
			for _, name := range names {
				sources[path.Join("licenses", dep.Path, name)] = filepath.Join(dir, name)
			}
		}
	}
	return sources, nil
}

// gather reads the sources into one folder. Fixed times and modes make the archive the same on every build.
func gather(folder string, sources map[string]string, program string) (fstest.MapFS, error) {
	epoch := time.Date(2000, 1, 1, 0, 0, 0, 0, time.UTC)
	files := fstest.MapFS{}
	for name, source := range sources {
		data, err := os.ReadFile(source)
		if err != nil {
			return nil, err
		}
		file := &fstest.MapFile{Data: data, Mode: 0o644, ModTime: epoch}
		if name == program {
			file.Mode = 0o755
		}
		name = path.Join(folder, name)
		files[name] = file
		for dir := path.Dir(name); dir != "."; dir = path.Dir(dir) {
			files[dir] = &fstest.MapFile{Mode: fs.ModeDir | 0o755, ModTime: epoch}
		}
	}
	return files, nil
}

func packTar(files fs.FS) ([]byte, error) {
	var out bytes.Buffer
	compressed := gzip.NewWriter(&out)
	w := tar.NewWriter(compressed)
	err := errors.Join(w.AddFS(files), w.Close(), compressed.Close())
	return out.Bytes(), err
}

func packZip(files fs.FS) ([]byte, error) {
	var out bytes.Buffer
	w := zip.NewWriter(&out)
	err := errors.Join(w.AddFS(files), w.Close())
	return out.Bytes(), err
}

func goCommand(env []string, args ...string) (string, error) {
	cmd := exec.CommandContext(context.Background(), "go", args...)
	cmd.Env, cmd.Stderr = append(os.Environ(), env...), os.Stderr
	out, err := cmd.Output()
	return strings.TrimSpace(string(out)), err
}

package source

import (
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"testing/fstest"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/tools/txtar"

	"github.com/airgen/airgen/gen/internal/diag"
	"github.com/airgen/airgen/gen/internal/jsonval"
)

var update = flag.Bool("update", false, "rewrite the goldens")

// describe loads paths and prints every tool and diagnostic, a line each.
func describe(opts Options, paths ...string) string {
	var diags diag.List
	tools, _ := Load(paths, opts, &diags)
	var b strings.Builder
	for _, tool := range tools {
		fmt.Fprintf(&b, "tool %q %q %s", tool.Name, tool.Description, tool.Input)
		if tool.Output != nil {
			fmt.Fprintf(&b, " output %s", tool.Output)
		}
		if len(tool.Extensions)+len(tool.Others) > 0 {
			fmt.Fprintf(&b, " extensions %s others %s", jsonval.NewObject(tool.Extensions...), jsonval.NewObject(tool.Others...))
		}
		b.WriteString("\n")
	}
	for _, d := range diags.Sorted() {
		fmt.Fprintln(&b, filepath.ToSlash(d.Error()))
	}
	return b.String()
}

func archives(t testing.TB) map[string]*txtar.Archive {
	t.Helper()
	names, _ := filepath.Glob("testdata/*.txtar")
	all := map[string]*txtar.Archive{}
	for _, name := range names {
		archive, err := txtar.ParseFile(name)
		if err != nil {
			t.Fatal(err)
		}
		all[name] = archive
	}
	return all
}

// TestGoldens loads the paths on each line of an archive's comment. Its last file holds what comes of them.
func TestGoldens(t *testing.T) {
	for name, archive := range archives(t) {
		t.Run(filepath.Base(name), func(t *testing.T) {
			files, err := txtar.FS(archive)
			if err != nil {
				t.Fatal(err)
			}
			got := ""
			for line := range strings.Lines(string(archive.Comment)) {
				got += "> " + line + describe(Options{FS: files}, strings.Fields(line)...)
			}
			want := &archive.Files[len(archive.Files)-1]
			if *update {
				want.Data = []byte(got)
				write(t, name, string(txtar.Format(archive)))
			}
			if got != string(want.Data) {
				t.Errorf("got\n%s\nwant\n%s", got, want.Data)
			}
		})
	}
}

func write(t *testing.T, name, text string) {
	t.Helper()
	if err := os.MkdirAll(filepath.Dir(name), 0o777); err != nil {
		t.Fatal(err)
	}
	if err := os.WriteFile(name, []byte(text), 0o666); err != nil {
		t.Fatal(err)
	}
}

func TestFilesAsPeopleSaveThem(t *testing.T) {
	const (
		asJSON = "{ // a comment\n\"name\": \"größe\",\n\"description\": \"a\\n😀\\n\",\n\"parameters\": {\"maxProperties\": 1,},\n}\n"
		asYAML = "name: größe # a comment\ndescription: |\n  a\n  😀\nparameters:\n  maxProperties: 1\n"
		want   = `tool "größe" "a\n😀\n" {"maxProperties":1}` + "\n"
	)
	encodings := []encoding.Encoding{
		unicode.UTF8, unicode.UTF8BOM,
		unicode.UTF16(unicode.LittleEndian, unicode.UseBOM), unicode.UTF16(unicode.BigEndian, unicode.UseBOM),
	}
	for name, text := range map[string]string{"a.json": asJSON, "A.JSON": asJSON, "a b.jsonc": asJSON, "a.yaml": asYAML, "a.YML": asYAML} {
		for _, enc := range encodings {
			for _, newline := range []string{"\n", "\r\n"} {
				saved, err := enc.NewEncoder().String(strings.ReplaceAll(text, "\n", newline))
				if err != nil {
					t.Fatal(err)
				}
				folder := filepath.Join(t.TempDir(), "мои 工具 #1 100%")
				write(t, filepath.Join(folder, name), saved)
				if got := describe(Options{}, folder); got != want {
					t.Errorf("%s in %v with %q: got %s", name, enc, newline, got)
				}
			}
		}
	}
}

func TestLimits(t *testing.T) {
	laughs := "name: t\nparameters:\n  a0: &a0 [x, x, x, x]\n"
	for i := range 40 {
		laughs += fmt.Sprintf("  a%d: &a%[1]d [*a%d, *a%[2]d, *a%[2]d]\n", i+1, i)
	}
	for _, test := range []struct{ name, text, want string }{
		{"big.json", strings.Repeat(" ", maxFileMiB<<20) + "{}", "big.json: the file is larger than 16 MiB"},
		{"deep.yaml", strings.Repeat("[", 2000) + strings.Repeat("]", 2000), "deep.yaml:1:1001: nested more than 1000 levels"},
		{"laughs.yaml", laughs, "aliases expand to more than 2 MiB"},
		{"loop.yaml", "name: t\nparameters: &a {not: *a}", "an alias contains itself"},
		{"forked.yaml", "name: t\nparameters: &a {<<: [*a, *a]}", "an alias contains itself"},
	} {
		files := fstest.MapFS{test.name: {Data: []byte(test.text)}}
		if got := describe(Options{FS: files}, test.name); !strings.Contains(got, test.want) {
			t.Errorf("got %.200s, want %s", got, test.want)
		}
	}
}

func FuzzLoad(f *testing.F) {
	for _, archive := range archives(f) {
		for _, file := range archive.Files {
			f.Add(file.Data, filepath.Ext(file.Name) == ".yaml")
		}
	}
	f.Fuzz(func(t *testing.T, data []byte, isYAML bool) {
		name := "t.json"
		if isYAML {
			name = "t.yaml"
		}
		for _, path := range []string{name, "."} {
			var diags diag.List
			tools, _ := Load([]string{path}, Options{FS: fstest.MapFS{name: {Data: data}}}, &diags)
			if len(tools) == 0 && diags.Errors() == 0 {
				t.Error("neither a tool nor an error")
			}
			for _, tool := range tools {
				again, err := jsonval.Parse("", []byte(tool.Input.String()))
				if err != nil || !jsonval.Equal(again, tool.Input) || tool.Name == "" || tool.Pos.Line == 0 {
					t.Errorf("unsound tool %+v: %v", tool, err)
				}
			}
		}
	})
}

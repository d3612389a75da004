package source

import (
	"os"
	"strings"
	"testing"

	"github.com/airgen/airgen/gen/internal/diag"
)

func symlink(t *testing.T, target, name string) {
	t.Helper()
	if err := os.Symlink(target, name); err != nil {
		t.Skipf("no symbolic links here: %v", err)
	}
}

func TestResolver(t *testing.T) {
	t.Chdir(t.TempDir())
	write(t, "my defs/tool.json", `{"name": "t"}`)
	write(t, "my defs/lib/é #1.yaml", "title: inside")
	write(t, "my defs/broken.json", "{")
	write(t, "my defs2/a.json", `{"title": "sibling"}`)
	write(t, "outside.json", `{"title": "outside"}`)
	write(t, "mapped/v1/a.json", `{"title": "mapped"}`)
	write(t, "closer/a.json", `{"title": "closer"}`)
	symlink(t, "../outside.json", "my defs/escape.json")
	symlink(t, "..", "my defs/up")
	symlink(t, "lib", "my defs/alias")
	symlink(t, "../outside.json", "mapped/escape.json")

	var diags diag.List
	folders := map[string]string{"https://example.com/s": "mapped", "https://example.com/s/v2/": "closer", "urn:example:": "closer"}
	tools, resolve := Load([]string{"my defs/tool.json"}, Options{Map: folders}, &diags)
	if len(tools) != 1 || len(diags.Sorted()) > 0 {
		t.Fatalf("got %v and %v", tools, diags.Sorted())
	}
	folder := strings.TrimSuffix(tools[0].URL, "/tool.json")
	for address, want := range map[string]string{
		folder + "/lib/%C3%A9%20%231.yaml":             `{"title":"inside"}`,
		folder + "/alias/é%20%231.yaml":                `{"title":"inside"}`,
		folder + "/broken.json":                        "broken.json:1:2: the JSON ends too early",
		folder + "/missing.json":                       `missing.json": `,
		folder + "/lib":                                "not a regular file",
		folder + "/escape.json":                        "a symbolic link leads outside",
		folder + "/up/outside.json":                    "a symbolic link leads outside",
		folder + "/../outside.json":                    "outside the given folders",
		folder + "/%2e%2e%2foutside.json":              "outside the given folders",
		folder + "2/a.json":                            "outside the given folders",
		"https://example.com/s/v1/a.json":              `{"title":"mapped"}`,
		"https://example.com/s/v2/a.json":              `{"title":"closer"}`,
		"urn:example:a.json":                           `{"title":"closer"}`,
		"https://example.com/s/escape.json":            "a symbolic link leads outside",
		"https://example.com/s/%2e%2e/outside.json":    "-map",
		"https://example.com/sv1/a.json":               "-map",
		"https://elsewhere.example/schemas/order.json": "-map",
	} {
		var got string
		if document, err := resolve(address); err != nil {
			got = err.Error()
		} else {
			got = document.String()
		}
		if !strings.Contains(got, want) {
			t.Errorf("%s: got %s, want %s", address, got, want)
		}
	}
}

func TestSymbolicLinksInAFolder(t *testing.T) {
	t.Chdir(t.TempDir())
	write(t, "defs/a.json", `{"name": "a", "parameters": {}}`)
	write(t, "other/b.json", `{"name": "b", "parameters": {}}`)
	symlink(t, "a.json", "defs/again.json")
	symlink(t, ".", "defs/loop")
	symlink(t, "../other/b.json", "defs/b.json")
	symlink(t, "../other", "defs/more")
	symlink(t, "defs", "link")
	const both = "tool \"a\" \"\" {}\ntool \"b\" \"\" {}\n"
	for paths, want := range map[string]string{
		"defs": "tool \"a\" \"\" {}\n" +
			"defs/b.json: a symbolic link leads outside the given folders; name its target as a path\n" +
			"defs/more: warning: a symbolic link to a folder is not followed; name it as a path to read it\n",
		"defs other":              both,
		"link other":              both,
		"defs/a.json defs/b.json": both,
	} {
		if got := describe(Options{}, strings.Fields(paths)...); got != want {
			t.Errorf("%s: got\n%s\nwant\n%s", paths, got, want)
		}
	}
}

func TestMappedFileIsNoTool(t *testing.T) {
	t.Chdir(t.TempDir())
	write(t, "defs/a.json", `{"$id": "https://example.com/a.json", "$ref": "b.json"}`)
	write(t, "defs/b.json", `{"$id": "https://example.com/b.json", "type": "object"}`)
	got := describe(Options{Map: map[string]string{"https://example.com/": "defs", "nowhere": "defs", "urn:x:": "gone"}}, "defs")
	want := `tool "a" "" {"$id":"https://example.com/a.json","$ref":"b.json"}
-map: "gone" is not a folder
-map: "nowhere" is not an absolute URL
`
	if got != want {
		t.Errorf("got\n%s\nwant\n%s", got, want)
	}
}

package diff_test

import (
	"maps"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/airgen/airgen/gen/internal/diag"
	"github.com/airgen/airgen/gen/internal/diff"
	"github.com/airgen/airgen/gen/internal/load"
)

func TestAListAsWindowsSavesIt(t *testing.T) {
	const id = "39bea89dcc06c14a0de638c4"
	const line = id + " sshd\r\n"
	for _, text := range []string{"\ufeff" + line, "\xff\xfe" + strings.Join(strings.Split(line, ""), "\x00") + "\x00"} {
		file := filepath.Join(t.TempDir(), "accepted.txt")
		if err := os.WriteFile(file, []byte(text), 0o666); err != nil {
			t.Fatal(err)
		}
		var diags diag.List
		if got := diff.ReadAccepted(file, &diags); !maps.Equal(got, map[string]bool{id: true}) || len(diags.Sorted()) > 0 {
			t.Errorf("%q: got %v and %v", text, got, diags.Sorted())
		}
	}
}

func TestAcceptKeepsToTheFile(t *testing.T) {
	const id = "39bea89dcc06c14a0de638c4"
	const entry = id + `  t: wider: a\nb`
	wide := func(text string) string { return strings.Join(strings.Split(text, ""), "\x00") + "\x00" }
	for before, want := range map[string]string{
		"":                            entry + "\n",
		"# mine":                      "# mine\n" + entry + "\n",
		"# mine\r\n":                  "# mine\r\n" + entry + "\r\n",
		"\xff\xfe" + wide("# mine\n"): "\xff\xfe" + wide("# mine\n"+entry+"\n"),
	} {
		file := filepath.Join(t.TempDir(), "accepted.txt")
		if err := os.WriteFile(file, []byte(before), 0o666); err != nil {
			t.Fatal(err)
		}
		tools := []diff.Tool{{Name: "t", Changes: []diff.Change{{ID: id, Verdict: diff.Wider, Message: "a\nb"}, {ID: "other", Verdict: diff.Narrower}}}}
		var diags diag.List
		diff.Accept(file, tools, &diags)
		diff.Accept(file, tools, &diags)
		if got, _ := os.ReadFile(file); string(got) != want || tools[0].Blocks() || !diff.ReadAccepted(file, &diags)[id] || len(diags.Sorted()) > 0 {
			t.Errorf("got %q and %v, want %q", got, diags.Sorted(), want)
		}
	}
}

// TestStoredIDsStillHold reads a list such as users have committed, with an id for each kind of change. If it
// fails, their lists are void too: mend the code, not the list.
func TestStoredIDsStillHold(t *testing.T) {
	var diags diag.List
	accepted := diff.ReadAccepted("testdata/accepted.txt", &diags)
	before := load.Tools([]string{"testdata/old.json"}, load.Options{}, &diags)
	after := load.Tools([]string{"testdata/new.json"}, load.Options{}, &diags)
	if said := diags.Sorted(); len(said) > 0 || len(accepted) == 0 {
		t.Fatalf("read %d ids: %v", len(accepted), said)
	}
	unused := maps.Clone(accepted)
	for _, tool := range diff.Compare(before, after, diff.Options{Accepted: accepted}) {
		for _, c := range tool.Changes {
			delete(unused, c.ID)
			if c.Blocks() {
				t.Errorf("%s: %s: the id %s is not in the list", tool.Name, c.Message, c.ID)
			}
		}
	}
	for id := range unused {
		t.Errorf("no change has the id %s", id)
	}
}

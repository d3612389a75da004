package spell

import "testing"

func TestMeant(t *testing.T) {
	names := []string{"dry_run", "query", "id", "file_path", "repository"}
	for word, want := range map[string]string{
		"dryRun": "dry_run", "qurey": "query", "ID": "id", "path": "file_path", "repositroie": "", "repostory": "repository", "ip": "", "force": "",
		"dry": "dry_run", "is_dry_run": "dry_run", "ids": "id", "request_id": "", "query_explanation": "",
	} {
		if got, _ := Meant(word, names); got != want {
			t.Errorf("%s: got %q, want %q", word, got, want)
		}
	}
}

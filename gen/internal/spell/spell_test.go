package spell

import (
	"strings"
	"testing"
)

func TestNearest(t *testing.T) {
	long := strings.Repeat("ab", 1<<16)
	candidates := []string{"maxLength", "minLength", "type", "dry_run", "if", "lint", "größe", long}
	for word, want := range map[string]string{
		"maxlength":  "maxLength",
		"MIN_LENGTH": "minLength",
		"mnLenght":   "minLength",
		"tpye":       "type",
		"types":      "type",
		"dryRun":     "dry_run",
		"lnt":        "lint",
		"GRÖßE":      "größe",
		"b" + long:   long,
		"id":         "",
		"tape2":      "",
		"length":     "",
		"":           "",
	} {
		if got, found := Nearest(word, candidates); got != want || found != (want != "") {
			t.Errorf("Nearest(%.20q) = %.20q, %v; want %.20q", word, got, found, want)
		}
	}
}

package goname

import (
	"go/token"
	"math/rand/v2"
	"slices"
	"testing"
)

func TestCamel(t *testing.T) {
	for name, want := range map[string]string{
		"fetch_url": "FetchURL", "userId": "UserID", "userIDs": "UserIDs", "label-ids": "LabelIDs", "HTTPServer": "HTTPServer",
		"OPEN_WEATHER": "OpenWeather", "v1.2": "V1_2", "sha256Sum": "Sha256Sum", "<=": "LessEquals", "": "Empty", "🚀": "U1F680",
	} {
		if got := Camel(name); got != want {
			t.Errorf("%q: got %s, want %s", name, got, want)
		}
	}
}

func TestDistinctNamesIgnoreOrder(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 1))
	pieces := []string{"a", "A", "id", "ID", "_", "-", "Minus", "1", "é", "ß", "名", "\u0301"}
	for range 2000 {
		var proposals []Proposal
		for range 8 {
			p := Proposal{}
			for range rng.IntN(4) {
				p.JSON += pieces[rng.IntN(len(pieces))]
			}
			if !slices.Contains(proposals, p) {
				proposals = append(proposals, p)
			}
		}
		names := Distinct(proposals, Exported)
		slices.Reverse(proposals)
		reversed := Distinct(proposals, Exported)
		slices.Reverse(reversed)
		for i, name := range names {
			if !token.IsIdentifier(name) || !token.IsExported(name) || slices.Index(names, name) != i || reversed[i] != name {
				t.Fatalf("%q: got %q and %q", proposals, names, reversed)
			}
		}
	}
}

package tools_test

import (
	"slices"
	"testing"

	"github.com/airgen/airgen/examples/tools/internal/airgenadapt"
)

func TestTheStrictBudgetIsSpentOnTheToolsOffered(t *testing.T) {
	costing := func(optional int) airgenadapt.Form {
		return airgenadapt.Form{Strict: "{}", Cost: airgenadapt.Cost{Tools: 1, Optional: optional}}
	}
	settings := airgenadapt.Settings{
		Forms:  map[string]airgenadapt.Form{"create_user": costing(2), "fetch_url": {}, "read_log": costing(2), "search": costing(1)},
		Strict: true,
		Budget: airgenadapt.Cost{Tools: 3, Optional: 3},
	}
	for hidden, want := range map[string][]string{"": {"create_user", "search"}, "create_user": {"read_log", "search"}} {
		settings.Offer = func(tool string) bool { return tool != hidden }
		var strict []string
		for _, tool := range settings.Tools() {
			if tool.Strict {
				strict = append(strict, tool.Name)
			}
		}
		if !slices.Equal(strict, want) {
			t.Errorf("without %q: got %q, want %q", hidden, strict, want)
		}
	}
}

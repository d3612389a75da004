package tools_test

import (
	"slices"
	"testing"

	"github.com/airgen/airgen/airgenrt/adapt"
	"github.com/airgen/airgen/examples/tools"
)

func TestTheStrictBudgetIsSpentOnTheToolsOffered(t *testing.T) {
	costing := func(optional int) adapt.Form {
		return adapt.Form{Strict: "{}", Cost: adapt.Cost{Tools: 1, Optional: optional}}
	}
	settings := adapt.Settings{
		Pipeline: tools.AirgenPipeline(nil),
		Forms:    map[string]adapt.Form{"create_user": costing(2), "fetch_url": {}, "read_log": costing(2), "search": costing(1)},
		Strict:   true,
		Budget:   adapt.Cost{Tools: 3, Optional: 3},
	}
	for hidden, want := range map[string][]string{"": {"create_user", "search"}, "create_user": {"read_log", "search"}} {
		settings.Offer = func(tool string) bool { return tool != hidden }
		var strict []string
		for _, tool := range settings.Offered() {
			if tool.Strict {
				strict = append(strict, tool.Name)
			}
		}
		if !slices.Equal(strict, want) {
			t.Errorf("without %q: got %q, want %q", hidden, strict, want)
		}
	}
}

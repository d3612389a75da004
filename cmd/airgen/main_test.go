package main

import (
	"runtime"
	"runtime/debug"
	"strings"
	"testing"
)

func TestVersion(t *testing.T) {
	for want, main := range map[string]debug.Module{
		"v1.2.0":  {Version: "v1.2.0"},
		"v1.2.1":  {Version: "v1.2.0", Replace: &debug.Module{Version: "v1.2.1"}},
		"(devel)": {Version: "v1.2.0", Replace: &debug.Module{Path: "../airgen"}},
	} {
		if got := version(&debug.BuildInfo{Main: main}); got != want {
			t.Errorf("got %s, want %s", got, want)
		}
	}
	var out strings.Builder
	if run([]string{"--version"}, &out, &out) != fine || !strings.Contains(out.String(), runtime.Version()) {
		t.Errorf("got %s", &out)
	}
}

func TestEveryCommandHasExamples(t *testing.T) {
	for _, cmd := range commands {
		var out strings.Builder
		if run([]string{cmd.name, "-h"}, &out, &out) != fine || !strings.Contains(out.String(), "Examples:\n  airgen "+cmd.name) {
			t.Errorf("got %s", &out)
		}
	}
}

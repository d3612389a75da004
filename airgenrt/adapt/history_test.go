package adapt

import (
	"strings"
	"testing"
)

func TestOnlyAnObjectThatEveryParserReadsStaysAsItIs(t *testing.T) {
	for text, stays := range map[string]bool{
		`{"a":"\ud83d\ude00"}`: true, `{"a":"\\ud83d"}`: true, `{"a":"\ud7ff\ue000"}`: true, `{"a":1,"a":2}`: true,
		`{"a":"\uD83D"}`: false, `{"a":"\ude00\ud83d"}`: false, `{"a":"\\\ud83d"}`: false, "{\"a\":\"\xff\"}": false,
		`{"a":1`: false, `{}{}`: false, `[]`: false, `"{}"`: false,
	} {
		got := HarmlessArguments([]byte(text))
		if (got == text) != stays || !stays && !strings.HasPrefix(got, `{"INVALID_JSON":"`) || HarmlessArguments([]byte(got)) != got {
			t.Errorf("%s became %s", text, got)
		}
	}
}

func TestAnEmptyCallIsNotTrustedWhereItMayHaveBeenCut(t *testing.T) {
	blank, whole := Call{ID: "a", Tool: "purge"}, Call{ID: "b", Tool: "purge", Arguments: []byte(`{"a":1}`)}
	for name, test := range map[string]struct {
		turn Turn
		want [2]Standing
	}{
		"a whole turn":            {Turn{Calls: []Call{whole, blank}}, [2]Standing{Sound, Sound}},
		"last, without a reason":  {Turn{Calls: []Call{whole, blank}, Ending: Unstated}, [2]Standing{Sound, CutOff}},
		"first, without a reason": {Turn{Calls: []Call{blank, whole}, Ending: Unstated}, [2]Standing{Sound, Sound}},
		"first, at a limit":       {Turn{Calls: []Call{blank, whole}, Ending: Limited}, [2]Standing{CutOff, CutOff}},
		"before text, at a limit": {Turn{Calls: []Call{blank, whole}, Ending: Limited, LastIsWhole: true}, [2]Standing{CutOff, Sound}},
	} {
		for i, call := range test.turn.judged() {
			if alone := test.turn.judge(test.turn.Calls[i]); call.Standing != test.want[i] || alone.Standing != call.Standing {
				t.Errorf("%s: call %d has the standing %d, and alone %d", name, i, call.Standing, alone.Standing)
			}
		}
	}
}

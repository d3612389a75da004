package suite

import (
	"fmt"
	"slices"
	"strings"
)

// A limit is a case that some SDKs cannot express.
type limit struct {
	sdks []string // the starts of their names
	text string
}

var (
	decoded       = limit{[]string{"genai", "genkit"}, "Arguments come decoded: `12.0` passes as `12`, a repeated key goes unnoticed, and integers from 2^53 on are refused."}
	repeatedKey   = limit{[]string{"bedrock/whole"}, "A repeated key goes unnoticed."}
	failsOnBroken = limit{[]string{"genkit"}, "Its OpenAI plugin fails on arguments that are no JSON object, and on streams with comments or changing ids."}
	hiddenRefusal = limit{[]string{"langchaingo", "eino"}, "A message's `refusal` is not seen, only its stop reason."}
	noFallback    = limit{[]string{"fantasy"}, "Fantasy itself answers an unknown name."}
	noSignature   = limit{[]string{"goopenai", "langchaingo", "eino", "genkit", "fantasy/openai"}, "Gemini's thought signatures are lost over Chat Completions."}
	noReasoning   = limit{[]string{"langchaingo", "eino", "genkit"}, "So is `reasoning_content`."}
	noAttachments = limit{[]string{"openai/chat", "goopenai", "langchaingo", "eino", "genkit"}, "Attachments are left out."}
	noStrict      = limit{[]string{"genai", "eino", "genkit", "fantasy"}, "No `Strict`, `StopEarly` or `OnText`."}
	sortedKeys    = limit{[]string{"genkit", "fantasy"}, "A schema's properties are sorted."}

	limits = []limit{decoded, repeatedKey, failsOnBroken, hiddenRefusal, noFallback, noSignature, noReasoning, noAttachments, noStrict, sortedKeys}

	noWatch = noStrict // one row has both
)

// has reports whether the SDK has one of these limits.
func (s SDK) has(limits ...limit) bool {
	return slices.ContainsFunc(limits, func(l limit) bool { return slices.ContainsFunc(l.sdks, s.is) })
}

// is reports whether the SDK's name has that start.
func (s SDK) is(start string) bool { return strings.HasPrefix(s.Name+"/", start+"/") }

// needs skips the rest of a case that the SDK cannot express.
func (t *trial) needs(without ...limit) {
	t.Helper()
	for _, l := range without {
		if t.has(l) {
			t.Skip(l.text)
		}
	}
}

// LimitsTable returns the rows of the manual's table.
func LimitsTable() string {
	var rows strings.Builder
	for _, l := range limits {
		fmt.Fprintf(&rows, "| `%s` | %s |\n", strings.Join(l.sdks, "`, `"), l.text)
	}
	return rows.String()
}

package diff

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/airgen/airgen/gen/internal/lists"
	"github.com/airgen/airgen/gen/internal/schema"
)

// compareWording lists the changes to a tool's description, output schema and title, which change no verdict.
func compareWording(before, after *schema.Tool) (found []*finding) {
	changed := func(what, was, is string) *finding { return toolFinding(after, Same, what+" changed", what, was, is) }
	reworded := func(what, was, is string) *finding { return changed(what, was, is).aboutText(is).showing(was, is) }
	// The description of a bare schema is compared with the schema.
	if before.Description != after.Description && !after.Definition.Bare {
		found = append(found, reworded("the description", before.Description, after.Description))
	}
	if was, is := outputFingerprint(before), outputFingerprint(after); was != is {
		found = append(found, changed("the output schema", was, is))
	}
	if before.Title != after.Title {
		found = append(found, reworded("the title", before.Title, after.Title))
	}
	return found
}

func outputFingerprint(tool *schema.Tool) string {
	if tool.Output == nil {
		return ""
	}
	return newFingerprinter(ofWording).node(tool.AsWritten().Output)
}

// compareDeprecations lists what has become deprecated, or no longer is. That changes no verdict.
func compareDeprecations(before, after *schema.Tool) (found []*finding) {
	note := func(here position, what string, was, is bool) {
		message := " is no longer deprecated"
		if is {
			message = " is now deprecated"
		}
		if was != is {
			found = append(found, here.finding(Same, what+message, "deprecated", what, message))
		}
	}
	root := position{pos: after.Pos}
	note(root, "the "+after.Noun(), before.IsDeprecated(), after.IsDeprecated())
	was, is := propertiesByName(before.Input), propertiesByName(after.Input)
	for _, name := range sortedKeys(is) {
		deprecated := func(n *schema.Node) bool { return schema.MayDescribe(n).IsDeprecated() }
		old, now := lists.Filter(was[name], deprecated), lists.Filter(is[name], deprecated)
		if was[name] == nil || len(old) == len(now) {
			continue
		}
		here := root.at(cmp.Or(lists.Filter(slices.Concat(now, is[name]), isOwn)...))
		note(here, "the property "+clipped(quote(name)), len(old) > len(now), len(old) < len(now))
	}
	return found
}

// propertiesByName returns the schemas of all the properties of each name, at any depth.
func propertiesByName(root *schema.Node) map[string][]*schema.Node {
	properties := map[string][]*schema.Node{}
	for n := range schema.Walk(root) {
		for _, p := range n.Properties {
			properties[p.Name] = append(properties[p.Name], p.Schema)
		}
	}
	return properties
}

const (
	contextWords  = 6    // the unchanged words that are shown on each side of an edit
	maxShownWords = 2000 // in characters; generous, since what is cut is what a reviewer does not read
)

var wordAndSpace = regexp.MustCompile(`\S+\s*|\s+`)

// describeRewording gives an old and a new text, without the long start or end that they have in common.
func describeRewording(was, is string) string {
	a, b := wordAndSpace.FindAllString(was, -1), wordAndSpace.FindAllString(is, -1)
	start, end := 0, 0
	for start < min(len(a), len(b)) && a[start] == b[start] {
		start++
	}
	for start+end < min(len(a), len(b)) && a[len(a)-1-end] == b[len(b)-1-end] {
		end++
	}
	excerpt := func(words []string) string {
		if len(words) == 0 {
			return "none"
		}
		before, after := "", ""
		if start > 2*contextWords {
			before, words = "...", words[start-contextWords:]
		}
		if end > 2*contextWords {
			after, words = "...", words[:len(words)-end+contextWords]
		}
		return before + quoteWords(strings.Join(words, "")) + after
	}
	return fmt.Sprintf("from %s to %s", excerpt(a), excerpt(b))
}

// quoteWords quotes text that a model reads. Characters that a reviewer could not see are escaped.
func quoteWords(text string) string {
	if runes := []rune(text); len(runes) > maxShownWords {
		return fmt.Sprintf("%q and %d more characters", string(runes[:maxShownWords]), len(runes)-maxShownWords)
	}
	return strconv.Quote(text)
}

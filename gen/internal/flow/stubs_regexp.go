package flow

import (
	"fmt"
	"regexp"
	"regexp/syntax"
	"slices"
	"strings"

	"github.com/airgen/airgen/gen/internal/pattern"
)

// A *regexp.Regexp is followed as its source.
func regexpStubs() map[string]stub {
	return map[string]stub{
		"regexp.{,Must}Compile{,POSIX}": func(c *external) *value {
			if c.args[0].tainted {
				return nil
			}
			return c.passing(c.args[0].withTruth(undecided))
		},
		"regexp.QuoteMeta": func(c *external) *value {
			if s, ok := c.args[0].constant(); ok {
				return constantString(regexp.QuoteMeta(s))
			}
			return marked(c.args[0], EscapedForRegexp)
		},
		"regexp.Match{,String}":                          func(c *external) *value { return tuple(matches(c), unknown) },
		"(*regexp.Regexp).Match{,String}":                matches,
		"(*regexp.Regexp).FindStringIndex":               func(c *external) *value { return unknown.withTruth(matches(c).truth) },
		"(*regexp.Regexp).FindString":                    func(c *external) *value { return c.groups()[0].value },
		"(*regexp.Regexp).FindAllString":                 func(c *external) *value { return c.slice(listOf(repeating(c.groups()[0].value))) },
		"(*regexp.Regexp).FindStringSubmatch":            func(c *external) *value { return c.slice(listOf(c.groups())).withTruth(matches(c).truth) },
		"(*regexp.Regexp).ReplaceAll{,Literal}{,String}": replaceMatches,
	}
}

// parsedRegexp returns the one expression that v is, or nil.
func parsedRegexp(v *value) *syntax.Regexp {
	source, ok := v.constant()
	tree, err := syntax.Parse(source, syntax.Perl)
	if !ok || err != nil {
		return nil
	}
	return tree
}

func matches(c *external) *value {
	sources, ok := c.args[0].constants()
	if !ok {
		return unknown
	}
	found, missing := ownString, unchecked
	for _, source := range sources {
		tree := parsedRegexp(constantString(source))
		if tree == nil {
			return unknown
		}
		found, missing = found.or(matching(ecma(tree))), missing.and(avoiding(ecma(tree)))
	}
	if c.args[0].excludable() == nil {
		missing = unchecked
	}
	v := c.args[1]
	if isCharValue(v) && len(sources) == 1 {
		return charTest(v, func(r rune) bool { return regexp.MustCompile(sources[0]).MatchString(string(r)) })
	}
	return boolean(deciding(ofWholeArgument(v, found), ofWholeArgument(v, missing)))
}

// groups returns the match and the groups of a search.
func (c *external) groups() (groups list) {
	tree := parsedRegexp(c.args[0])
	if tree == nil {
		return repeating(eachAlone(c.args[1], cut("a match", "", ""), unchecked))
	}
	compiled := regexp.MustCompile(tree.String())
	var visit func(*syntax.Regexp)
	add := func(group *syntax.Regexp) {
		i := len(groups)
		change := cut(fmt.Sprint("group ", i, " of ", tree), "", "").applying(func(s string) string {
			return append(compiled.FindStringSubmatch(s), make([]string, i+1)...)[i]
		})
		groups = append(groups, item{value: eachAlone(c.args[1], change, matching(`^`+ecma(group)+`$`))})
	}
	visit = func(node *syntax.Regexp) {
		if node.Op == syntax.OpCapture {
			add(node)
		}
		for _, sub := range node.Sub {
			visit(sub)
		}
	}
	add(tree)
	visit(tree)
	return groups
}

// replaceMatches knows what is left when the expression is a class of characters, as in [^a-z]+.
func replaceMatches(c *external) *value {
	tree := parsedRegexp(c.args[0])
	to, ok := c.args[2].constant()
	if tree == nil || !ok {
		return replaceUnknown(c.args[1], unknown, c.args[2])
	}
	compiled := regexp.MustCompile(tree.String())
	change := &Change{Name: "Replace " + tree.String() + " " + to, Alters: ecma(tree), Adds: to, Deletes: true}
	change.applying(func(s string) string { return compiled.ReplaceAllString(s, to) })
	removed := charsWhere(func(r rune) bool {
		return !hasAssertion(tree) && !strings.Contains(to, "$") && !strings.ContainsRune(to, r) && compiled.FindString(string(r)) != ""
	})
	return c.args[1].mapPieces(func(p piece) piece { return p.rewritten(change, lacking(removed)) })
}

func hasAssertion(re *syntax.Regexp) bool {
	return syntax.OpBeginLine <= re.Op && re.Op <= syntax.OpNoWordBoundary || slices.ContainsFunc(re.Sub, hasAssertion)
}

// ecma writes a Go expression in ECMA-262, which is what the proofs read. The group keeps [Change.lift] from taking it for a literal.
func ecma(re *syntax.Regexp) string { return `(?:` + pattern.FromGo(re) + `)` }

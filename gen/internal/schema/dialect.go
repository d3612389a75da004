package schema

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/airgen/airgen/gen/internal/jsonval"
)

type draft uint8

const (
	draft4 draft = iota + 1
	draft6
	draft7
	draft2019
	draft2020
)

var draftNames = []string{draft4: "4", draft6: "6", draft7: "7", draft2019: "2019-09", draft2020: "2020-12"}

func (d draft) String() string { return "draft " + draftNames[d] }

// draftNamed reads the value of -draft.
func draftNamed(name string) (draft, bool) {
	if name == "" {
		return draft2020, true
	}
	i := slices.Index(draftNames, name)
	return draft(max(i, 0)), i > 0
}

var draftsByPath = map[string]draft{
	"draft-04/schema":      draft4,
	"draft-06/schema":      draft6,
	"draft-07/schema":      draft7,
	"draft/2019-09/schema": draft2019,
	"draft/2020-12/schema": draft2020,
	"schema":               draft2020,
}

// standardPath returns what follows the host in a URL of json-schema.org, which people write with either scheme.
func standardPath(url string) (string, bool) {
	if path, ok := strings.CutPrefix(url, "http://json-schema.org/"); ok {
		return path, true
	}
	return strings.CutPrefix(url, standardSite)
}

const standardSite = "https://json-schema.org/"

// A vocabulary is a set of the groups of keywords that assert. Annotations belong to none.
type vocabulary uint8

const (
	references vocabulary = 1 << iota
	applicator
	unevaluated
	validation
	formatAssertion

	usualVocabularies = references | applicator | unevaluated | validation
)

var vocabulariesByPath = map[string]vocabulary{
	"draft/2019-09/vocab/core":              references,
	"draft/2019-09/vocab/applicator":        applicator | unevaluated,
	"draft/2019-09/vocab/validation":        validation,
	"draft/2019-09/vocab/meta-data":         0,
	"draft/2019-09/vocab/format":            0,
	"draft/2019-09/vocab/content":           0,
	"draft/2020-12/vocab/core":              references,
	"draft/2020-12/vocab/applicator":        applicator,
	"draft/2020-12/vocab/unevaluated":       unevaluated,
	"draft/2020-12/vocab/validation":        validation,
	"draft/2020-12/vocab/meta-data":         0,
	"draft/2020-12/vocab/format-annotation": 0,
	"draft/2020-12/vocab/format-assertion":  formatAssertion,
	"draft/2020-12/vocab/content":           0,
}

// A dialect decides which keywords count in a resource.
type dialect struct {
	draft        draft
	vocabularies vocabulary
}

// dialectOf returns the dialect that the $schema of v names, or else outer.
func (c *compiler) dialectOf(v *jsonval.Value, outer dialect) dialect {
	name := v.Get("$schema")
	if name == nil {
		return outer
	}
	d, err := c.dialectNamed(name, nil)
	if err != nil {
		c.diags.Errorf(name.Pos, "$schema: %v", err)
		return outer
	}
	return d
}

// dialectNamed follows a chain of metaschemas to a draft. chain has those passed so far.
func (c *compiler) dialectNamed(name *jsonval.Value, chain []string) (dialect, error) {
	if name.Kind != jsonval.String {
		return dialect{}, errors.New("expected the URL of a draft, got " + describe(name))
	}
	url := strings.TrimSuffix(name.Text, "#")
	if path, ok := standardPath(url); ok {
		if draftsByPath[path] == 0 {
			return dialect{}, fmt.Errorf("%q is none of the drafts 4, 6, 7, 2019-09 and 2020-12; use %q", url, standardSite+"draft/2020-12/schema")
		}
		return dialect{draftsByPath[path], usualVocabularies}, nil
	}
	// The tool rules read what OpenAPI adds to JSON Schema, and its older forms too.
	if strings.HasPrefix(url, "https://spec.openapis.org/oas/") && !c.opts.Spec {
		return dialect{draft2020, usualVocabularies}, nil
	}
	if slices.Contains(chain, url) {
		return dialect{}, fmt.Errorf("the metaschema %q leads back to itself; end the chain at a standard draft", url)
	}
	meta, err := c.resolve(url)
	if err != nil {
		return dialect{}, fmt.Errorf("%q is no standard draft and cannot be read as a metaschema: %w", url, err)
	}
	d := c.defaultDialect
	if next := meta.Get("$schema"); next != nil {
		if d, err = c.dialectNamed(next, append(chain, url)); err != nil {
			return d, err
		}
	}
	d.vocabularies = usualVocabularies
	if listed := meta.Get("$vocabulary"); listed != nil && d.draft >= draft2019 {
		d.vocabularies, err = vocabulariesOf(listed)
	}
	return d, err
}

func vocabulariesOf(listed *jsonval.Value) (vocabulary, error) {
	if listed.Kind != jsonval.Object {
		return 0, errors.New("the metaschema's $vocabulary must be an object, got " + describe(listed))
	}
	all := references
	for _, m := range listed.Members {
		path, standard := standardPath(m.Key)
		v, known := vocabulariesByPath[path]
		switch {
		case standard && known:
			all |= v
		case m.Value.Kind != jsonval.Bool || m.Value.Bool:
			return 0, fmt.Errorf("the metaschema requires the vocabulary %q, which airgen cannot enforce; use a standard draft", m.Key)
		}
	}
	return all, nil
}

// isKeywordIn reports whether name is a keyword in d. Under the tool rules, those of every draft are.
func (c *compiler) isKeywordIn(name string, d dialect) bool {
	k, known := keywords[name]
	if !known || !c.opts.Spec {
		return known
	}
	if c.opts.Formats {
		d.vocabularies |= formatAssertion
	}
	return k.in(d.draft) && k.vocabulary&d.vocabularies == k.vocabulary
}

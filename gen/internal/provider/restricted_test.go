package provider_test

import (
	"maps"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/airgen/airgen/airgenrt"
	"github.com/airgen/airgen/airgenrt/guard"
	"github.com/airgen/airgen/gen/internal/diag"
	"github.com/airgen/airgen/gen/internal/jsonval"
	"github.com/airgen/airgen/gen/internal/load/loadtest"
	"github.com/airgen/airgen/gen/internal/oracle"
	"github.com/airgen/airgen/gen/internal/provider"
	"github.com/airgen/airgen/gen/internal/sample"
	"github.com/airgen/airgen/gen/internal/schema"
	"github.com/airgen/airgen/gen/internal/shape"
	"github.com/airgen/airgen/gen/internal/table"
)

// valuesByPointer lists all that a call holds, with "*" for each index.
func valuesByPointer(v *jsonval.Value, pointer string, found map[string][]*jsonval.Value) map[string][]*jsonval.Value {
	found[pointer] = append(found[pointer], v)
	for _, item := range v.Items {
		valuesByPointer(item, pointer+"/*", found)
	}
	for _, m := range v.Members {
		valuesByPointer(m.Value, pointer+"/"+strings.NewReplacer("~", "~0", "/", "~1").Replace(m.Key), found)
	}
	return found
}

// valuesAt returns what a pointer names, where "*" also stands for any key.
func valuesAt(call map[string][]*jsonval.Value, pointer string) (values []*jsonval.Value) {
	for at, found := range call {
		if slices.EqualFunc(strings.Split(pointer, "/"), strings.Split(at, "/"), func(a, b string) bool { return a == b || a == "*" }) {
			values = append(values, found...)
		}
	}
	return values
}

// restrictionOf allows only one string that a call has, or hides a root property that another call lacks.
func restrictionOf(calls []map[string][]*jsonval.Value, tool *schema.Tool, rng *rand.Rand) (r guard.Restriction, pointer string) {
	call, other := calls[rng.IntN(len(calls))], calls[rng.IntN(len(calls))]
	pointers := slices.Sorted(maps.Keys(call))
	pointer = pointers[rng.IntN(len(pointers))]
	switch v := call[pointer][0]; {
	case other[pointer] == nil && tool.Input.Property(strings.TrimPrefix(pointer, "/")) != nil && rng.IntN(2) == 0:
		return guard.Restriction{Hide: []string{pointer}}, pointer
	case v.Kind == jsonval.String:
		return guard.Restriction{Values: map[string][]string{pointer: {v.Text}}}, pointer
	}
	return r, ""
}

// The runtime narrows each form by itself, so it must understand all that this package writes.
func TestRestrictedFormsObeyTheirProviderAndAdmitEachAllowedCall(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 0))
	var allowed, forbidden, stillAdmitted int
	for _, tool := range testedTools(t) {
		var calls []map[string][]*jsonval.Value
		for _, call := range sample.New(tool, 1).Calls(*callCount) {
			if v, ok := oracle.Parse([]byte(call.Text)); ok && call.Verdict == oracle.Valid {
				calls = append(calls, valuesByPointer(v, "", map[string][]*jsonval.Value{}))
			}
		}
		shaped := shape.Build([]*schema.Tool{tool}, new(diag.List)).Tools
		if len(shaped) == 0 {
			continue
		}
		registry := guard.Registry{Catalog: &airgenrt.Catalog{table.Contract(shaped[0])}}
		for name := range strings.FieldsSeq("openai gemini mcp openai-strict anthropic-strict") {
			target := provider.Find(name, new(diag.List))
			doc := target.Form(tool, new(diag.List)).Schema
			if strings.HasSuffix(name, "-strict") {
				doc, _ = target.Strict(tool)
			}
			if doc == nil || calls == nil {
				continue
			}
			restriction, pointer := restrictionOf(calls, tool, rng)
			if pointer == "" {
				continue
			}
			pipeline := registry.With(restricting{restrict: map[string]guard.Restriction{tool.Name: restriction}}, false)
			if _, err := pipeline.Tools(); err != nil { // the pointer leads into free-form JSON, or to a required property
				continue
			}
			narrowed, _ := oracle.Parse([]byte(pipeline.Restricted(tool.Name, doc.String())))
			for _, r := range refusalsOf(name) {
				if r.hits(narrowed) && !r.hits(doc) {
					t.Errorf("under %q, %s refuses %s in %.2000s", restriction, name, r.what, narrowed)
				}
			}
			before, after := asStandard(t, doc), asStandard(t, narrowed)
			for _, call := range calls {
				isForbidden := slices.ContainsFunc(valuesAt(call, pointer), func(v *jsonval.Value) bool {
					return restriction.Hide != nil || v.Kind != jsonval.Null && (v.Kind != jsonval.String || v.Text != restriction.Values[pointer][0])
				})
				mayNeedDefault := restriction.Values != nil && strings.Contains(doc.String(), "default") &&
					(call[pointer] == nil || call[pointer][0].Kind == jsonval.Null)
				switch whole := call[""][0]; {
				case !admits(before, whole), mayNeedDefault:
				case isForbidden:
					forbidden++
					if admits(after, whole) {
						stillAdmitted++
					}
				default:
					allowed++
					if !admits(after, whole) {
						t.Errorf("under %q, %.2000s\nrefuses %.500s\nunlike %.2000s", restriction, narrowed, whole, doc)
					}
				}
			}
		}
	}
	// Not all are refused: a form cannot close every object, and says nothing of what a free-form one holds.
	t.Logf("%d allowed calls; %d of %d others still admitted", allowed, stillAdmitted, forbidden)
	if allowed < 50 || stillAdmitted*4 > forbidden {
		t.Error("too little was tried, or too much is still shown")
	}
}

func TestEveryFormShowsWhatARestrictionRequires(t *testing.T) {
	tool := loadtest.Tool(t, `{"type":"object","properties":{"q":{"type":"string"},"scope":{"$ref":"#/$defs/Scope"},"other":{"$ref":"#/$defs/Scope"}},
		"$defs":{"Scope":{"type":["object","null"],"properties":{"tenant":{"type":["string","null"]}}}}}`)
	registry := guard.Registry{Catalog: &airgenrt.Catalog{table.Contract(shape.Build([]*schema.Tool{tool}, new(diag.List)).Tools[0])}}
	pipeline := registry.With(restricting{restrict: map[string]guard.Restriction{tool.Name: {Require: []string{"/scope/tenant"}}}}, false)
	for name := range strings.FieldsSeq("openai anthropic gemini mcp openai-strict anthropic-strict") {
		target := provider.Find(name, new(diag.List))
		doc := target.Form(tool, new(diag.List)).Schema
		if strings.HasSuffix(name, "-strict") {
			doc, _ = target.Strict(tool)
		}
		shown := asStandard(t, jsonval.MustParse(pipeline.Restricted(tool.Name, doc.String())))
		for scope, want := range map[string]bool{`,"scope":{"tenant":"a"}`: true, `,"scope":{"tenant":null}`: false, `,"scope":{}`: false, `,"scope":null`: false, "": false} {
			if call := `{"q":"","other":{"tenant":null}` + scope + "}"; admits(shown, jsonval.MustParse(call)) != want {
				t.Errorf("%s: want %t for %s in %s", name, want, call, pipeline.Restricted(tool.Name, doc.String()))
			}
		}
	}
}

// restricting is a Guard that can only narrow schemas.
type restricting struct {
	guard.Guard
	restrict map[string]guard.Restriction
}

func (g restricting) Steps() guard.Steps {
	return guard.Steps{Restrict: g.restrict, State: new(guard.State)}
}

func (restricting) OffersAll() bool { return true }

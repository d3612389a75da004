package emit

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/dave/jennifer/jen"

	"github.com/airgen/airgen/gen/internal/schema"
	"github.com/airgen/airgen/gen/internal/shape"
)

// maxShownDefault keeps a large default out of a doc comment.
const maxShownDefault = 80

func typeDoc(tool *shape.Tool, t *shape.Type) jen.Code {
	var first string
	switch {
	case t == tool.Args:
		return comment(t.Name+" is a call to "+tool.Def.Name+".", tool.Def.Description)
	case t == tool.Result:
		first = " is what " + tool.Def.Name + " returns."
	case t.Kind == shape.Enum:
		first = " is one of the constants below."
	case t.Tagged:
		first = " is one of several objects, told apart by " + strconv.Quote(t.Tag) + "."
	case t.Kind == shape.Union:
		first = " is a value of one of several JSON types."
	case t.InResult:
		first = " is an object in the result of " + tool.Def.Name + "."
	default:
		first = " is an object in a call to " + tool.Def.Name + "."
	}
	return comment(t.Name+first, t.Doc)
}

// fieldDoc gives the description and then the limits, so that a loosened limit shows in the file that is reviewed.
func fieldDoc(f *shape.Field) jen.Code {
	facts := limits(f.Type)
	if f.Type.Kind == shape.Nullable {
		facts = append(facts, "nullable")
	}
	if f.Default != nil && len(f.Default.String()) <= maxShownDefault {
		facts = append(facts, "default "+f.Default.String())
	}
	return docWithFacts(f.Doc, facts)
}

func docWithFacts(doc string, facts []string) jen.Code {
	if facts == nil {
		return comment(doc)
	}
	return comment(strings.TrimSpace(doc) + "\n(" + strings.Join(facts, "; ") + ")")
}

func limits(t *shape.Type) (facts []string) {
	add := func(words, value string) {
		if value != "" {
			facts = append(facts, words+value)
		}
	}
	switch t.Kind {
	case shape.Nullable:
		return limits(t.Elem)
	case shape.String:
		add("length ", countWords(t.Count))
	case shape.List:
		add("items: ", countWords(t.Count))
		if t.Unique {
			facts = append(facts, "no repeats")
		}
		add("each: ", strings.Join(limits(t.Elem), ", "))
	case shape.Map:
		add("each: ", strings.Join(limits(t.Elem), ", "))
	}
	add("", rangeWords(t.Least, t.Most))
	add("more than ", t.Above)
	add("less than ", t.Below)
	add("a multiple of ", strings.Join(t.MultipleOf, " and "))
	add("format ", strings.Join(t.Formats, " and "))
	for _, n := range t.Patterns {
		add("matches ", n.Pattern.Source)
	}
	if t.Check != nil && !t.Check.Unclosed {
		facts = append(facts, "see the schema for its full rules")
	}
	return facts
}

func countWords(r schema.Range) string {
	var least, most string
	if r.Min > 0 {
		least = strconv.Itoa(r.Min)
	}
	if r.Max < schema.Unbounded {
		most = strconv.Itoa(r.Max)
	}
	return rangeWords(least, most)
}

func rangeWords(least, most string) string {
	switch {
	case least != "" && most != "":
		return fmt.Sprintf("%s to %s", least, most)
	case least != "":
		return "at least " + least
	case most != "":
		return "at most " + most
	}
	return ""
}

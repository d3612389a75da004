package sample

import (
	"slices"
	"strings"

	"github.com/airgen/airgen/gen/internal/jsonval"
	"github.com/airgen/airgen/gen/internal/oracle"
	"github.com/airgen/airgen/gen/internal/schema"
)

// Table returns the plainest valid calls of a tool, and calls that test it: a call on each side of each constraint, and
// the ways in which models break JSON. It has no call twice, and none whose verdict is unsure.
func Table(tool *schema.Tool) []Call {
	var calls []Call
	for _, row := range Rows(tool) {
		calls = append(calls, Call{row.Name, row.Text(), row.Verdict})
	}
	return calls
}

// A Row is a call of a [Table], in which the members that a large object has in many calls are not written out.
type Row struct {
	Name    string
	Verdict oracle.Verdict
	Parts   []Part
}

// A Part is some text of a call, and then, unless Base is nil, the members of that but for the keys in Less.
type Part struct {
	Text string
	Base *Base
	Less []string
}

// A Base is a large valid object, of which many rows change one member.
type Base struct {
	Name    string   // after its place, such as call.config; no two in a table are the same
	Members []string // each as "key":value

	value *jsonval.Value
	index map[string]int
	size  int // of its members, each with a comma
}

// Member returns the text of the member with that key, or "".
func (b *Base) Member(key string) string {
	if i, has := b.index[key]; has {
		return b.Members[i]
	}
	return ""
}

// Text writes the call out.
func (r Row) Text() string {
	var out strings.Builder
	for _, part := range r.Parts {
		out.WriteString(part.Text)
		if part.Base != nil {
			kept := slices.Clone(part.Base.Members)
			for _, key := range part.Less {
				kept[part.Base.index[key]] = ""
			}
			out.WriteString(strings.Join(slices.DeleteFunc(kept, func(member string) bool { return member == "" }), ","))
		}
	}
	return out.String()
}

// size is the length of Text.
func (r Row) size() (size int) {
	for _, part := range r.Parts {
		size += len(part.Text)
		if part.Base != nil {
			size += part.Base.size - len(",")
			for _, key := range part.Less {
				size -= len(part.Base.Member(key) + ",")
			}
		}
	}
	return size
}

// Rows is [Table] in a form whose size, and the time to make it, grow in step with the size of the schema.
func Rows(tool *schema.Tool) []Row { return rows(tool, sizeLimits{bytes: 400, keys: 24, rules: 64}) }

// sizeLimits say from which size on an object's probes are abbreviated, and judged apart from the rest of the call.
type sizeLimits struct {
	bytes int // of its plainest value
	keys  int // that its schemas name
	rules int // on it; with more, it is a crowd
}

// A table holds what the rows of one tool share.
type table struct {
	sizeLimits
	bases    map[string]*Base // by name
	elisions []Part
}

func rows(tool *schema.Tool, wide sizeLimits) []Row {
	s := New(tool, 0)
	var first []Call
	full := s.call(fullest)
	if full != nil {
		first = append(first, Call{Name: "every argument", Text: full.String()})
	}
	small := s.call(least)
	if small != nil {
		first = append(first, Call{Name: "only what is required", Text: small.String()})
	} else {
		small = jsonval.NewObject()
	}
	if full != nil {
		first = append(first, respellings(full)...)
	}
	last := append(brokenTexts(small), aroundCap(small, tool.MaxBytes)...)

	s.table = &table{sizeLimits: wide, bases: map[string]*Base{}}
	j := judge{tool: tool, table: s.table, seen: map[string]bool{}, isValid: map[*container]bool{}}
	for _, c := range first {
		j.add(c, probe{})
	}
	for _, p := range append(s.exemptionProbes(), s.probes(s.root(), least)...) {
		j.add(p.call(), p)
	}
	for _, c := range last {
		j.add(c, probe{})
	}
	return j.rows
}

// A judge gives rows their verdicts.
type judge struct {
	*table
	tool    *schema.Tool
	rows    []Row
	seen    map[string]bool
	isValid map[*container]bool // the call around the container is valid, as a verdict in isolation assumes

	textBytes int // of the rows so far, each of which spells out what the probes share
}

func (j *judge) add(c Call, p probe) {
	row := Row{Name: c.Name, Parts: j.parts(c.Text)}
	identity := identityOf(row)
	switch {
	case p.validates == nil && (j.seen[identity] || j.textBytes > maxBuiltBytes && len(c.Text) > maxCount):
		return
	case p.isRefused || row.size() > j.tool.MaxBytes:
		row.Verdict = oracle.Invalid
	case j.isValid[p.judgedIn]:
		row.Verdict = p.verdict
	default:
		row.Verdict = oracle.Judge(j.tool, []byte(row.Text()))
	}
	if p.validates != nil {
		j.isValid[p.validates] = row.Verdict == oracle.Valid
		return
	}
	j.seen[identity] = true
	j.textBytes += len(c.Text)
	if row.Verdict != oracle.Unsure {
		j.rows = append(j.rows, row)
	}
}

func identityOf(row Row) string {
	var words []string
	for _, part := range row.Parts {
		words = append(words, part.Text)
		if part.Base != nil {
			words = append(append(words, part.Base.Name), part.Less...)
		}
	}
	return strings.Join(words, elisionKey)
}

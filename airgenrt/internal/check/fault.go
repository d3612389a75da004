package check

import (
	"math"
	"slices"
	"sort"
	"strconv"

	"github.com/airgen/airgen/airgenrt/internal/formats"
	"github.com/airgen/airgen/airgenrt/internal/mem"
	"github.com/airgen/airgen/airgenrt/internal/tree"
	"github.com/airgen/airgen/airgenrt/spell"
)

const (
	// UnknownKey is the code of any key that an object may not have.
	UnknownKey = "additionalProperties"
	// KeptFaults is more than a refusal shows, so that when a call is checked again to verify a Try, its log reaches as far.
	KeptFaults = 64
)

// A Fault is a rule that a value breaks. Its hint is written afterwards.
type Fault struct {
	Code    string
	Node    int32
	Missing bool   // Node is an object that lacks Key
	Key     string // when Missing

	Types  tree.Types // the types allowed
	Values []string   // the values allowed, as JSON
	Others tree.Types // allowed besides Values
	Format *formats.Format
	Want   string  // otherwise, what is allowed in words
	Got    string  // what came, when the value itself would not tell
	Of     *Schema // that has the not or the oneOf, or the struct that has no such key

	IsOfRules    bool // rather than of a Go type
	TakesNull    bool // the value could also have been null
	IsRestricted bool // Values are those of a Restriction
	BarsDefault  bool // the key is Missing, since the schema does not allow its default here
}

// Allowed says what the rule admits.
func (f *Fault) Allowed() string {
	values := distinct(f.Values)
	switch {
	case f.Code == UnknownKey:
		return "left out"
	case len(values) == 1:
		return excerptOf(values[0])
	case len(values) > 0:
		return "one of " + spell.List(values, excerptOf)
	case f.Types != 0:
		return f.Types.String()
	}
	return f.Want
}

func excerptOf(value string) string {
	if value[0] == '"' {
		return spell.Excerpt(tree.TextOf(value))
	}
	return spell.Printable(value, spell.MaxEcho)
}

func distinct[T comparable](items []T) []T {
	if len(items) < 2 {
		return items
	}
	seen := map[T]bool{}
	return mem.Except(items, func(item T) bool {
		repeated := seen[item]
		seen[item] = true
		return repeated
	})
}

// Strings returns the strings among the allowed values.
func (f *Fault) Strings() (texts []string) {
	for _, value := range distinct(f.Values) {
		if value[0] == '"' {
			texts = append(texts, tree.TextOf(value))
		}
	}
	return texts
}

// Keys returns the keys of the struct in which f is an unknown key, or nil when rules have refused it.
func (f *Fault) Keys() (keys []string) {
	if f.Of != nil {
		for _, p := range f.Of.properties {
			keys = append(keys, p.key)
		}
	}
	return keys
}

// A measure is something that a pair of keywords counts.
type measure struct{ minimum, maximum, unit string }

var (
	stringLength  = &measure{"minLength", "maxLength", "character"}
	itemCount     = &measure{"minItems", "maxItems", "item"}
	propertyCount = &measure{"minProperties", "maxProperties", "key"}
	matchCount    = &measure{"minContains", "maxContains", "matching item"}
)

func (m *measure) fault(n int, allowed span) Fault {
	if n < allowed.least {
		return Fault{Code: m.minimum, Want: "at least " + spell.Counted(allowed.least, m.unit), Got: strconv.Itoa(n)}
	}
	return Fault{Code: m.maximum, Want: "at most " + spell.Counted(allowed.most, m.unit), Got: strconv.Itoa(n)}
}

// A Log keeps the faults that come first in a call, one for each value.
type Log struct {
	Call   *Call
	Faults []Fault

	Ignores func(Fault) bool // if set, the faults for which it is true are left out
	// If Take is set, it gets every fault, and the log keeps none. Respelling then gives another spelling of a faulty
	// value, or "", by which a failed union finds the branch that was meant.
	Take       func(Fault)
	Respelling func(*Fault) string

	FullFrom int32 // the log is full for faults from this offset on

	listings  []listing // of a probe
	knownKeys []int32   // of a probe: the members that its branch names
	nullable  int32     // the latest value that could also have been null
}

// NewLog returns an empty log of c.
//
//go:noinline
func NewLog(c *Call) *Log { return &Log{Call: c, FullFrom: math.MaxInt32, nullable: -1} }

// Offset places a fault in the text: a missing key comes after its object's other keys.
//
//go:noinline
func (l *Log) Offset(f *Fault) int32 {
	if f.Missing {
		return l.Call.Nodes[f.Node].End - 1
	}
	return l.Call.Nodes[f.Node].Start
}

// LiesWithin reports whether a fault is in that span of the text.
func (l *Log) LiesWithin(f *Fault, start, end int32) bool {
	return start <= l.Offset(f) && l.Offset(f) < end
}

// wants reports whether a fault within n could still be kept.
func (l *Log) wants(n int32) bool { return l != nil && l.Call.Nodes[n].Start < l.FullFrom }

func (l *Log) add(f Fault) {
	if l.Offset(&f) >= l.FullFrom || l.Ignores != nil && l.Ignores(f) {
		return
	}
	f.TakesNull = f.Node == l.nullable && !f.Missing
	if f.TakesNull && f.Code == "type" {
		f.Types |= tree.Null
	}
	if l.Take != nil {
		l.Take(f)
		return
	}
	l.Faults = append(l.Faults, f)
	if len(l.Faults) >= 2*KeptFaults {
		l.sort()
		if len(l.Faults) > KeptFaults {
			l.FullFrom = l.Offset(&l.Faults[KeptFaults])
			l.Faults = l.Faults[:KeptFaults]
		}
	}
}

// sort puts the faults in document order and keeps the first of each value.
func (l *Log) sort() {
	if len(l.Faults) < 2 {
		return
	}
	sort.SliceStable(l.Faults, func(i, j int) bool { return l.Offset(&l.Faults[i]) < l.Offset(&l.Faults[j]) })
	kept, run := l.Faults[:0], 0 // run is where the kept faults of the current offset begin
	for _, f := range l.Faults {
		if len(kept) > 0 && l.Offset(&kept[run]) != l.Offset(&f) {
			run = len(kept)
		}
		if !slices.ContainsFunc(kept[run:], func(g Fault) bool { return g.Key == f.Key }) {
			kept = append(kept, f)
		}
	}
	l.Faults = kept
}

// Path leads to the value, or to the missing key.
func (l *Log) Path(f *Fault) tree.Path {
	p := l.Call.Path(f.Node)
	if f.Missing {
		p = append(p, tree.KeyStep(f.Key))
	}
	return p
}

// A listing holds the values that an enum or a const of a probed branch allows for one member.
type listing struct {
	node   int32
	values []string
}

package airgenrt

import (
	"math"
	"slices"
	"sort"
	"strconv"

	"github.com/airgen/airgen/airgenrt/internal/jsonstr"
	"github.com/airgen/airgen/airgenrt/regex"
)

const (
	unknownKey = "additionalProperties"

	maxIssues = 20
	// keptFaults is above maxIssues, so that when a call is decoded again to verify a Try, its log reaches as far.
	keptFaults = 64
)

// A fault is a rule that a value breaks. Its hint is written afterwards.
type fault struct {
	code    string
	node    int32
	missing bool   // node is an object that lacks key
	key     string // when missing

	types   Types    // the types allowed
	choices []string // the strings allowed, or for an unknown key the keys
	values  []string // the values allowed, as JSON
	others  Types    // allowed besides choices or values
	format  *Format
	want    string // otherwise, what is allowed in words
	got     string // what came, when the value itself would not tell

	isFromCheck  bool
	takesNull    bool // the value could also have been null
	isRestricted bool // choices are those of a Restriction
}

func missingFault(code, key string) fault { return fault{code: code, missing: true, key: key} }

func patternFault(p *Pattern) fault {
	if p.Example != "" {
		return fault{code: "pattern", want: "a string that matches its pattern, such as " + excerpt(p.Example)}
	}
	return fault{code: "pattern", want: "a string that matches " + printable(p.Source, regex.MaxQuoted)}
}

//go:noinline
func formatFault(f *Format) fault {
	return fault{code: "format", format: f, want: "the format " + f.Name + ", such as " + jsonstr.Quote(f.Example)}
}

var boundWords = map[string]string{
	"minimum":          "at least ",
	"maximum":          "at most ",
	"exclusiveMinimum": "more than ",
	"exclusiveMaximum": "less than ",
	"multipleOf":       "a multiple of ",
}

//go:noinline
func boundFault(code, bound string) fault {
	return fault{code: code, want: boundWords[code] + printable(bound, maxEcho)}
}

// A faultLog keeps the faults that come first in a text, one for each value.
type faultLog struct {
	tree       *tree
	faults     []fault
	listings   []listing        // of a probe
	knownKeys  []int32          // of a probe: the members that its branch names
	ignores    func(fault) bool // if set, the faults for which it is true are left out
	take       func(fault)      // if set, it gets every fault, and the log keeps none
	taken      int32            // the node of the latest fault that take got
	drops      *drops           // if set, the pass looks for members to drop
	fullFrom   int32            // the log is full for faults from this offset on
	nullableAt int              // the offset of a value that could also have been null
	mutedTo    int              // a Check has reported on the values before this offset
	refusedAt  int              // the end of the value that was refused last
}

//go:noinline
func newFaultLog(t *tree) *faultLog {
	return &faultLog{tree: t, fullFrom: math.MaxInt32, nullableAt: -1, taken: -1}
}

// offset places a fault in the text: a missing key comes after its object's other keys.
//
//go:noinline
func (l *faultLog) offset(f *fault) int32 {
	if f.missing {
		return l.tree.nodes[f.node].end - 1
	}
	return l.tree.nodes[f.node].start
}

//go:noinline
func (l *faultLog) liesWithin(f *fault, start, end int32) bool {
	return start <= l.offset(f) && l.offset(f) < end
}

// wants reports whether a fault within n could still be kept.
func (l *faultLog) wants(n int32) bool { return l != nil && l.tree.nodes[n].start < l.fullFrom }

func (l *faultLog) add(f fault) {
	start := int(l.tree.nodes[f.node].start)
	if start < l.mutedTo || l.offset(&f) >= l.fullFrom || l.ignores != nil && l.ignores(f) {
		return
	}
	f.takesNull = start == l.nullableAt && !f.missing
	if f.takesNull && f.code == "type" {
		f.types |= Null
	}
	if l.take != nil {
		l.taken = f.node
		l.take(f)
		return
	}
	l.faults = append(l.faults, f)
	if len(l.faults) >= 2*keptFaults {
		l.sort()
		if len(l.faults) > keptFaults {
			l.fullFrom = l.offset(&l.faults[keptFaults])
			l.faults = l.faults[:keptFaults]
		}
	}
}

// sort puts the faults in document order and keeps the first of each value.
func (l *faultLog) sort() {
	if len(l.faults) < 2 {
		return
	}
	sort.Stable((*faultsByOffset)(l))
	kept, run := l.faults[:0], 0 // run is where the kept faults of the current offset begin
	for _, f := range l.faults {
		if len(kept) > 0 && l.offset(&kept[run]) != l.offset(&f) {
			run = len(kept)
		}
		if !slices.ContainsFunc(kept[run:], func(g fault) bool { return g.key == f.key }) {
			kept = append(kept, f)
		}
	}
	l.faults = kept
}

// path leads to the value, or to the missing key.
func (l *faultLog) path(f *fault) path {
	p := l.tree.path(f.node)
	if f.missing {
		p = append(p, keyStep(f.key))
	}
	return p
}

// A measure is something that a pair of keywords counts.
type measure struct{ minimum, maximum, unit string }

var (
	stringLength  = &measure{"minLength", "maxLength", "character"}
	itemCount     = &measure{"minItems", "maxItems", "item"}
	propertyCount = &measure{"minProperties", "maxProperties", "key"}
	matchCount    = &measure{"minContains", "maxContains", "matching item"}
)

func (m *measure) fault(n, least, most int) fault {
	if n < least {
		return fault{code: m.minimum, want: "at least " + counted(least, m.unit), got: strconv.Itoa(n)}
	}
	return fault{code: m.maximum, want: "at most " + counted(most, m.unit), got: strconv.Itoa(n)}
}

package airgenrt

import (
	"slices"
	"strconv"
	"strings"

	"github.com/airgen/airgen/airgenrt/internal/jsonnum"
	"github.com/airgen/airgen/airgenrt/internal/jsonstr"
	"github.com/airgen/airgen/airgenrt/spell"
)

// maxTryRounds bounds how often a call is decoded again to check suggestions.
const maxTryRounds = 3

// An edit replaces a span of a text.
type edit struct {
	start, end int32
	text       string
}

// edited applies edits, which are in order and do not overlap.
func edited(src string, edits []edit) string {
	var out strings.Builder
	out.Grow(len(src) + 2*len(edits))
	var done int32
	for _, e := range edits {
		out.WriteString(src[done:e.start])
		out.WriteString(e.text)
		done = e.end
	}
	out.WriteString(src[done:])
	return out.String()
}

// respelling returns another spelling of a faulty value that might pass, or "".
func respelling(t *tree, f *fault) string {
	if !isRespellable(t, f) {
		return ""
	}
	try := respelledScalar(t, f)
	switch literal := t.literal(f.node); {
	case f.code == "enum" || f.code == "const":
		at := t.position(f.node) // which knows the other variants of a union
		if try != "" && !f.mayAllow(try) && (f.isRestricted || !(&fault{values: at.values, others: at.otherTypes}).mayAllow(try)) {
			return ""
		}
		return try
	case f.code != "type", try != "" && typesStarting(try[0])&f.types != 0:
		return try
	case f.types&Array == 0, t.is(f.node, Null), literal == `""`, t.is(f.node, String) && opensContainer(t.text(f.node), Array):
		return ""
	default: // one value where a list of them is wanted
		return "[" + literal + "]"
	}
}

// mayAllow reports whether a JSON text could be one of the values that f lists, or has one of its other types.
func (f *fault) mayAllow(text string) bool {
	types := typesStarting(text[0])
	return f.others&types != 0 || types == String && slices.Contains(f.choices, textOf(text)) || slices.ContainsFunc(f.values, func(value string) bool {
		return typesStarting(value[0]) == types && (types&(Array|Object) != 0 || equalScalars(value, text))
	})
}

func isRespellable(t *tree, f *fault) bool {
	switch f.code {
	case "type", "enum", "const":
		return true
	case "pattern", "format", "anyOf", "oneOf": // the string may hold what another branch wants
		return t.is(f.node, String)
	}
	return false
}

func respelledScalar(t *tree, f *fault) string {
	switch literal := t.literal(f.node); t.types(f.node) {
	case String:
		return respelledString(t.text(f.node), f)
	case Integer | Number:
		if n, whole := jsonnum.WholeValue(literal); whole && f.types&Integer != 0 {
			return strconv.FormatInt(n, 10)
		}
		return jsonstr.Quote(literal)
	case Boolean:
		return jsonstr.Quote(literal)
	}
	return ""
}

func respelledString(text string, f *fault) string {
	if choice, ok := spell.InOtherCase(text, f.strings()); ok {
		return jsonstr.Quote(choice)
	}
	if strings.EqualFold(text, "true") || strings.EqualFold(text, "false") {
		return strings.ToLower(text)
	}
	inner, broken := parse(text)
	if broken != nil || len(inner.duplicates) > 0 {
		return ""
	}
	if inner.is(0, Number) && f.types&Number == 0 {
		if n, whole := jsonnum.WholeValue(inner.literal(0)); whole {
			return strconv.FormatInt(n, 10)
		}
	}
	return inner.literal(0)
}

// suggest fills in the Try of each issue whose value passes once it is respelled. issues words log's first faults.
func (r *reading) suggest(issues []Issue, log *faultLog) {
	t, done := log.tree, int32(0) // done is the end of the latest value that has a Try, within which none other can
	for i := range issues {
		if f := &log.faults[i]; t.nodes[f.node].start >= done && !t.mayHoldSecret(f.node) && !t.isUnfinished(f.node) {
			if issues[i].Try = respelling(t, f); issues[i].Try != "" {
				done = t.nodes[f.node].end
			}
		}
	}
	// All are tried at once. A failure may have hidden or caused another, so the rest are tried again without it.
	verified := false
	for round := 0; round < maxTryRounds && !verified; round++ {
		verified = !r.withdrawFailures(issues, log)
	}
	for i := range issues {
		if !verified {
			issues[i].Try = ""
		}
		issues[i].Hint = withTry(issues[i].Hint, issues[i].Try)
	}
}

// withdrawFailures decodes the call with every Try in place and clears those that fail. It reports whether any did.
func (r *reading) withdrawFailures(issues []Issue, log *faultLog) (withdrawn bool) {
	var edits []edit
	for i, issue := range issues {
		if n := log.tree.nodes[log.faults[i].node]; issue.Try != "" {
			edits = append(edits, edit{n.start, n.end, issue.Try})
		}
	}
	if edits == nil {
		return false
	}
	var retried *faultLog
	if t, _ := r.parse(edited(log.tree.src, edits)); t != nil && len(t.src) <= r.MaxBytes {
		retried = r.inspect(newFaultLog(t))
	}
	var shift int32
	for i := range issues {
		issue, n := &issues[i], log.tree.nodes[log.faults[i].node]
		if issue.Try == "" {
			continue
		}
		start := n.start + shift
		shift += int32(len(issue.Try)) - (n.end - n.start)
		if retried == nil || !retried.clears(start, issues) || r.leadsToApproval(retried.tree, start) {
			issue.Try, withdrawn = "", true
		}
	}
	return withdrawn
}

// clears reports that the value at start has no fault, and has brought none upon the values around it.
func (l *faultLog) clears(start int32, before []Issue) bool {
	value := l.tree.nodes[l.tree.startingAt(int(start))]
	return value.end <= l.horizon && !slices.ContainsFunc(l.faults, func(f fault) bool {
		n := l.tree.nodes[f.node]
		if n.start >= value.start || n.end < value.end || f.missing {
			return n.start >= value.start && n.end <= value.end
		}
		pointer := l.path(&f).pointer()
		return !slices.ContainsFunc(before, func(i Issue) bool { return i.Path == pointer && i.Code == f.code })
	})
}

// leadsToApproval reports whether the value at start is a whole call that needs approval, or one that spoils an exemption.
func (c *Contract) leadsToApproval(t *tree, start int32) bool {
	p := t.path(t.startingAt(int(start)))
	if !c.Approval || len(p) == 0 {
		return c.Approval && !c.exempts(t)
	}
	unless, _ := parse(c.Unless)
	if unless == nil {
		return false
	}
	want := unless.member(0, p[0].key)
	return want >= 0 && !equal(unless, want, t, t.member(0, p[0].key))
}

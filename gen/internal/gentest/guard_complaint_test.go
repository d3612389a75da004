package gentest

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/airgen/airgen/gen/internal/jsonval"
	"github.com/airgen/airgen/gen/internal/oracle"
	"github.com/airgen/airgen/gen/internal/schema"
)

// IgnoredKey is the key that EveryMix ignores.
const IgnoredKey = "client_call_ref"

// EveryMix returns each combination of the options.
func EveryMix() []Options {
	mixes := make([]Options, 16)
	for i := range mixes {
		mixes[i] = Options{StripUnknown: i&1 != 0, NullIsAbsent: i&2 != 0, Respell: i&4 != 0}
		if i&8 != 0 {
			mixes[i].IgnoreKeys = []string{IgnoredKey}
		}
	}
	return mixes
}

// RunGuarded decodes each call with a Guard that approves everything.
func (p *Program) RunGuarded(t testing.TB, tool *schema.Tool, o Options, calls ...string) []Answer {
	t.Helper()
	return p.run(t, p.home(t, tool), "guard", o, calls)
}

// GuardComplaint is Complaint for a Guard's answer. Its reference knows nothing of how the Guard works: a call that
// passes must be valid, and must be the call that was sent less exactly what the options allow and the hooks report.
func (a Answer) GuardComplaint(tool *schema.Tool, o Options, call string, isValid bool) string {
	if a.Fault != "" || !a.Valid {
		return a.Complaint(call, isValid && !hasIgnoredKey(call, o))
	}
	if len(a.StreamIssues) > 0 && a.StreamIssues[0].Code != "maxBytes" {
		return fmt.Sprintf("passes, but the stream refuses it after %d bytes: %+v", a.Written, a.StreamIssues)
	}
	if isValid && !hasIgnoredKey(call, o) {
		if len(a.Stripped)+len(a.Respelled) > 0 {
			return fmt.Sprintf("is valid, but %q were stripped and %q respelled", a.Stripped, a.Respelled)
		}
		return a.Complaint(call, true)
	}
	sent, isJSON := oracle.Parse([]byte(cmp.Or(strings.TrimSpace(call), "{}")))
	back, _ := oracle.Parse([]byte(a.Encoded))
	switch {
	case !isJSON && !slices.Contains(a.Respelled, ""):
		return "accepted, though it is not JSON"
	case oracle.Judge(tool, []byte(a.Encoded)) == oracle.Invalid:
		return "became the invalid call " + a.Encoded
	case len(a.Stripped) > 0 && !o.StripUnknown, len(a.Respelled) > 0 && !o.Respell:
		return "was changed by an option that is off"
	case !isJSON, sent.Kind == jsonval.Null && o.NullIsAbsent && a.Encoded == "{}":
		return ""
	}
	r := remainder{Options: o, unseen: slices.Concat(a.Stripped, a.Respelled), stripped: a.Stripped, respelled: a.Respelled}
	if wrong := r.compare(sent, back, ""); wrong != "" {
		return fmt.Sprintf("became %s: %s", a.Encoded, wrong)
	}
	if len(r.unseen) > 0 {
		return fmt.Sprintf("became %s, but reports %q", a.Encoded, r.unseen)
	}
	return ""
}

func hasIgnoredKey(call string, o Options) bool {
	if !slices.ContainsFunc(o.IgnoreKeys, func(key string) bool { return strings.Contains(call, key) || strings.Contains(call, `\u`) }) {
		return false
	}
	sent, _ := oracle.Parse([]byte(call))
	return slices.ContainsFunc(o.IgnoreKeys, func(key string) bool { return sent.Get(key) != nil })
}

// A remainder compares a call with what a Guard left of it.
type remainder struct {
	Options
	stripped, respelled []string
	unseen              []string // reported, and not yet met
}

func (r *remainder) meet(pointer string) {
	r.unseen = slices.DeleteFunc(r.unseen, func(p string) bool { return p == pointer || strings.HasPrefix(p, pointer+"/") })
}

func (r *remainder) compare(sent, back *jsonval.Value, pointer string) (wrong string) {
	if slices.Contains(r.respelled, pointer) {
		r.meet(pointer)
		if sent.String() == back.String() && sent.Kind != jsonval.Number {
			return pointer + " is reported as respelled, and is the same"
		}
		return ""
	}
	if sent.Kind < jsonval.Array || sent.Kind != back.Kind || len(sent.Items) != len(back.Items) || len(sent.Members) < len(back.Members) {
		if !survives(sent, back) {
			return pointer + " has changed"
		}
		return ""
	}
	for i, item := range sent.Items {
		wrong = cmp.Or(wrong, r.compare(item, back.Items[i], pointer+"/"+strconv.Itoa(i)))
	}
	for _, m := range sent.Members {
		at, kept := pointer+"/"+jsonval.EscapePointer(m.Key), back.Get(m.Key)
		switch {
		case kept != nil:
			wrong = cmp.Or(wrong, r.compare(m.Value, kept, at))
		case slices.Contains(r.stripped, at):
			r.meet(at)
		case r.NullIsAbsent && m.Value.Kind == jsonval.Null, pointer == "" && slices.Contains(r.IgnoreKeys, m.Key):
		default:
			return at + " is lost"
		}
	}
	return wrong
}

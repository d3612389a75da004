package sample

import (
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/airgen/airgen/gen/internal/jsonval"
	"github.com/airgen/airgen/gen/internal/oracle"
	"github.com/airgen/airgen/gen/internal/schema"
)

// Table returns the plainest valid calls of a tool and the worst ones: a call on each side of each constraint, and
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
		if size += len(part.Text); part.Base != nil {
			size += part.Base.size - len(",")
			for _, key := range part.Less {
				size -= len(part.Base.Member(key) + ",")
			}
		}
	}
	return size
}

// Rows is [Table] in a form whose size, and the time to make it, grow in step with the number of properties.
func Rows(tool *schema.Tool) []Row { return rows(tool, wideness{bytes: 400, keys: 24}) }

// A wideness says from which size on an object's probes are abbreviated and judged in isolation.
type wideness struct {
	bytes int // of its plainest value
	keys  int // that its schemas name
}

// A table holds what the rows of one tool share.
type table struct {
	wideness
	bases    map[string]*Base // by name
	elisions []Part
}

func rows(tool *schema.Tool, wide wideness) []Row {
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

	s.table = &table{wideness: wide, bases: map[string]*Base{}}
	j := judge{tool: tool, table: s.table, seen: map[string]bool{}, sound: map[*holder]bool{}}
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
	tool  *schema.Tool
	rows  []Row
	seen  map[string]bool
	sound map[*holder]bool // the call around the holder is valid, as a verdict in isolation assumes

	textBytes int // of the rows so far, each of which spells out what the probes share
}

func (j *judge) add(c Call, p probe) {
	row := Row{Name: c.Name, Parts: j.parts(c.Text)}
	identity := identityOf(row)
	switch {
	case p.vouchesFor == nil && (j.seen[identity] || j.textBytes > maxBuiltBytes && len(c.Text) > maxCount):
		return
	case row.size() > j.tool.MaxBytes:
		row.Verdict = oracle.Invalid
	case j.sound[p.judgedIn]:
		row.Verdict = p.verdict
	default:
		row.Verdict = oracle.Judge(j.tool, []byte(row.Text()))
	}
	if p.vouchesFor != nil {
		j.sound[p.vouchesFor] = row.Verdict == oracle.Valid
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
		if words = append(words, part.Text); part.Base != nil {
			words = append(append(words, part.Base.Name), part.Less...)
		}
	}
	return strings.Join(words, elisionKey)
}

// elisionKey is the key of a member that stands for a Part in a probe's value. Its value is an index into elisions.
const elisionKey = "\U000F0001elided members"

var elision = regexp.MustCompile(`"` + elisionKey + `":(\d+)`)

func (t *table) parts(text string) (parts []Part) {
	done := 0
	for _, match := range elision.FindAllStringSubmatchIndex(text, -1) {
		if i, err := strconv.Atoi(text[match[2]:match[3]]); err == nil && i < len(t.elisions) {
			part := t.elisions[i]
			part.Text, done = text[done:match[0]], match[1]
			parts = append(parts, part)
		}
	}
	return append(parts, Part{Text: text[done:]})
}

var notInName = regexp.MustCompile(`[^\w.]+`)

// baseOf returns the Base of the valid object v, which stands at path, or nil when it is too small to need one.
func (t *table) baseOf(path string, v *jsonval.Value) *Base {
	if t == nil || len(v.String()) <= t.bytes {
		return nil
	}
	b := &Base{value: v, index: map[string]int{}}
	for i, m := range v.Members {
		text := jsonval.NewString(m.Key).String() + ":" + m.Value.String()
		b.Members, b.index[m.Key], b.size = append(b.Members, text), i, b.size+len(text+",")
	}
	stem := "call" + notInName.ReplaceAllString(path, "_")
	b.Name = stem
	for i := 2; t.bases[b.Name] != nil; i++ {
		if slices.Equal(t.bases[b.Name].Members, b.Members) {
			return t.bases[b.Name]
		}
		b.Name = stem + "#" + strconv.Itoa(i)
	}
	t.bases[b.Name] = b
	return b
}

// changed returns b's object without the keys in less, and then with the members in more, in a few members.
func (t *table) changed(b *Base, less []string, more ...jsonval.Member) *jsonval.Value {
	less = slices.DeleteFunc(slices.Clone(less), func(key string) bool {
		_, has := b.index[key]
		return !has
	})
	// The notation of generated tests cannot spell these characters in a key.
	if len(less) == len(b.Members) || strings.ContainsAny(strings.Join(less, ""), "«×»") {
		return jsonval.NewObject(append(b.value.Without(less...).Members, more...)...)
	}
	t.elisions = append(t.elisions, Part{Base: b, Less: less})
	marker := jsonval.Member{Key: elisionKey, Value: jsonval.NewInt(int64(len(t.elisions) - 1))}
	return jsonval.NewObject(append([]jsonval.Member{marker}, more...)...)
}

// abbreviated returns the object v by how it differs from b, if b is not nil.
func (t *table) abbreviated(b *Base, v *jsonval.Value) *jsonval.Value {
	if b == nil {
		return v
	}
	same := map[string]bool{}
	var more []jsonval.Member
	for _, m := range v.Members {
		if i, has := b.index[m.Key]; has && b.value.Members[i].Value.String() == m.Value.String() {
			same[m.Key] = true
		} else {
			more = append(more, m)
		}
	}
	var less []string
	for _, m := range b.value.Members {
		if !same[m.Key] {
			less = append(less, m.Key)
		}
	}
	return t.changed(b, less, more...)
}

package sample

import (
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/airgen/airgen/gen/internal/jsonval"
)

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

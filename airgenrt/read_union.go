package airgenrt

import (
	"encoding/json"
	"strings"
	"sync/atomic"

	"github.com/airgen/airgen/airgenrt/internal/jsonnum"
	"github.com/airgen/airgen/airgenrt/internal/jsonstr"
	"github.com/airgen/airgen/airgenrt/internal/mem"
	"github.com/airgen/airgen/airgenrt/spell"
)

// noTag is no valid string, so it equals no tag.
const noTag = "\xff"

// Kind returns which of types the next value has, without reading it. If none, the value is refused.
func (d *Decoder) Kind(types Types) Types {
	t := types & typesStarting(d.peek())
	if t == 0 {
		d.wrongType(types)
	}
	return t
}

// Tags are the key that tells a union's variants apart, and its values.
type Tags struct {
	Key    string
	Values []string

	built atomic.Pointer[tagTable]
}

// A tagTable recognises Tags in a text.
type tagTable struct {
	nameSet               // of the values
	opening [2]packedText // the text from the brace to the value's first byte, without a space after the colon and with one
}

func (tags *Tags) table() *tagTable {
	if tags.built.Load() == nil {
		key := "{" + jsonstr.Quote(tags.Key)
		tags.built.Store(&tagTable{newNameSet(tags.Values, "", `"`), [2]packedText{pack(key + `:"`), pack(key + `: "`)}})
	}
	return tags.built.Load()
}

// Tag returns the tag of the next object, without reading it. If that is none of tags, the object is refused.
func (d *Decoder) Tag(tags *Tags) string {
	t, src, i := tags.built.Load(), d.Src, d.Pos
	if t == nil || i+2*maxPacked > len(src) {
		return d.anyTag(tags)
	}
	object := mem.TextFrom(src, i)
	opening := &t.opening[0]
	d.tagGap = 0
	if mem.Peek8(object, int(opening.size)) == '"' { // a branch, since the objects of a call are spaced alike
		opening, d.tagGap = &t.opening[1], 1
	}
	value := mem.TextFrom(object, int(opening.size))
	want := t.pick(mem.Peek64(value, 0))
	if !opening.starts(mem.Peek64(object, 0)) || !opening.ends(object) || !want.starts(mem.Peek64(value, 0)) || !want.ends(value) {
		return d.anyTag(tags)
	}
	d.leadingTag, d.tagObject, d.tagAt = tags, int32(i), int32(i)+int32(opening.size)-1
	d.tagEnd = d.tagAt + 1 + int32(want.size)
	return *mem.ItemAt(tags.Values, uint64(want.index))
}

// anyTag is Tag for any text.
func (d *Decoder) anyTag(tags *Tags) string {
	d.leadingTag = nil
	if d.peek() != '{' {
		d.wrongType(Object)
		return noTag
	}
	at := d.findMember(tags.Key)
	if d.log != nil && at >= 0 && d.tree.isUnfinished(d.tree.startingAt(at)) {
		return d.refuseTag(tags, at) // the members before it may belong to another variant
	}
	index, end := tags.table().lookUp(d.Src, at)
	if index < 0 {
		return d.refuseTag(tags, at)
	}
	d.tagAt, d.tagEnd = int32(at), int32(end)
	return tags.Values[index]
}

// refuseTag refuses the next object. If its tag is only in the wrong case, the variant that was meant is still
// read, so that one retry can fix all faults.
func (d *Decoder) refuseTag(tags *Tags, at int) (meant string) {
	if d.log != nil {
		d.refuseUndeclared()
	}
	if at < 0 || d.log == nil {
		f := missingFault("required", tags.Key)
		f.choices = tags.Values
		d.refuseNext(f)
		return noTag
	}
	d.log.add(fault{code: "enum", node: d.tree.startingAt(at), choices: tags.Values})
	if word, end := wordAt(d.Src, at); end >= 0 && !d.tree.isUnfinished(d.tree.startingAt(at)) {
		if meant, ok := spell.InOtherCase(word, tags.Values); ok {
			return meant
		}
	}
	d.Pos = d.skip(d.Pos)
	return noTag
}

// Tagged reads the tag of a variant, which must be want.
func (d *Decoder) Tagged(want string) {
	if d.Pos == int(d.tagAt) {
		d.Pos = int(d.tagEnd)
	} else {
		d.Const(want)
	}
}

// findMember returns the offset of key's value in the next object, or -1. It need not notice bad syntax,
// because the variant reads the same text again.
func (d *Decoder) findMember(key string) int {
	src, i := d.Src, d.Pos
	for {
		word, end := wordAt(src, skipIndent(src, i+1))
		if end < 0 {
			return -1
		}
		i = skipGap(src, skipSpace(src, end)+1)
		if word == key {
			return i
		}
		i = skipSpace(src, d.skip(i))
		if mem.ByteAt(src, i) != ',' {
			return -1
		}
	}
}

// skip returns the end of the value at i, or -1.
func (d *Decoder) skip(i int) int {
	// Nested unions would skip the same text once for each level. Past a budget the tree answers instead.
	if d.tree != nil || d.skipped > uint32(len(d.Src)) {
		return d.skipParsed(i)
	}
	if end := scalarEnd(d.Src, i); end >= 0 {
		return end
	}
	for start, depth := i, 0; i >= 0 && i < len(d.Src); {
		switch d.Src[i] {
		case '"':
			i, _ = jsonstr.Scan(d.Src, i+1)
			continue
		case '{', '[':
			depth++
		case '}', ']', ',':
			if depth == 0 {
				d.skipped += uint32(i - start)
				return i
			}
			depth -= mem.OneIf(d.Src[i] != ',')
		}
		i++
	}
	return -1
}

// skipParsed is skip by the tree, which has checked the syntax.
func (d *Decoder) skipParsed(i int) int {
	if _, ok := d.nextNode(); !ok {
		return -1
	}
	return int(d.tree.nodes[d.tree.startingAt(i)].end)
}

// Raw reads any value as it was written.
func (d *Decoder) Raw() json.RawMessage {
	start := d.Pos
	end := scalarEnd(d.Src, start)
	if end < 0 {
		end = d.skipParsed(start)
		if end < 0 {
			return nil
		}
	}
	d.Pos = end
	return d.Keep(d.Src[start:end])
}

// scalarEnd returns the end of the string, number, boolean or null at i, or -1.
func scalarEnd(src string, i int) int {
	switch c := mem.ByteAt(src, i); c {
	case '"':
		end, _ := jsonstr.Scan(src, i+1)
		return end
	case 't', 'f', 'n':
		if word := literalStarting(c); strings.HasPrefix(src[i:], word) {
			return i + len(word)
		}
		return -1
	}
	return jsonnum.Scan(src, i)
}

func literalStarting(c byte) string {
	switch c {
	case 't':
		return "true"
	case 'f':
		return "false"
	}
	return "null"
}

package jsonval

import (
	"bytes"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"unicode/utf16"
	"unicode/utf8"

	"github.com/tailscale/hujson"

	"github.com/airgen/airgen/gen/internal/diag"
)

// MaxDepth is how deep arrays and objects may nest in a parsed text.
const MaxDepth = 1000

// Parse reads JSON that may hold comments and trailing commas. Its error is a [diag.Diagnostic].
// Columns count bytes, as the Go tools do.
func Parse(file string, data []byte) (*Value, error) {
	p := newParser(file, data)
	if !utf8.Valid(data) {
		return nil, p.errorf(firstInvalid(data), "invalid UTF-8; save the file as UTF-8")
	}
	if offset, found := tooDeep(data); found {
		return nil, p.errorf(offset, "nested more than %d levels deep", MaxDepth)
	}
	// hujson wants a line comment to end in a newline, even at the end of the text.
	tree, err := hujson.Parse(slices.Concat(data, []byte("\n")))
	if err != nil {
		return nil, p.explain(err)
	}
	return p.value(&tree)
}

// MustParse is [Parse] for text that is known to be right.
func MustParse(text string) *Value {
	v, err := Parse("", []byte(text))
	if err != nil {
		panic(err)
	}
	return v
}

type parser struct {
	file  string
	data  []byte
	lines []int // the offset at which each line starts
}

func newParser(file string, data []byte) *parser {
	p := &parser{file: file, data: data, lines: []int{0}}
	for i, c := range data {
		if c == '\n' {
			p.lines = append(p.lines, i+1)
		}
	}
	return p
}

func (p *parser) pos(offset int) diag.Pos {
	line, _ := slices.BinarySearch(p.lines, offset+1)
	return diag.Pos{File: p.file, Line: line, Column: offset - p.lines[line-1] + 1}
}

func (p *parser) errorf(offset int, format string, args ...any) error {
	return diag.Diagnostic{Pos: p.pos(offset), Message: fmt.Sprintf(format, args...)}
}

func (p *parser) value(tree *hujson.Value) (v *Value, err error) {
	switch node := tree.Value.(type) {
	case *hujson.Object:
		v, err = p.object(node)
	case *hujson.Array:
		v, err = p.array(node)
	case hujson.Literal:
		v, err = p.literal(node, tree.StartOffset)
	}
	if err != nil {
		return nil, err
	}
	v.Pos = p.pos(tree.StartOffset)
	return v, nil
}

func (p *parser) object(node *hujson.Object) (*Value, error) {
	object := NewObject()
	seen := map[string]diag.Pos{}
	for i := range node.Members {
		member := &node.Members[i]
		key, err := p.value(&member.Name)
		if err != nil {
			return nil, err
		}
		if first, found := seen[key.Text]; found {
			return nil, DuplicateKey(key, first)
		}
		seen[key.Text] = key.Pos
		value, err := p.value(&member.Value)
		if err != nil {
			return nil, err
		}
		object.Members = append(object.Members, Member{Key: key.Text, Pos: key.Pos, Value: value})
	}
	return object, nil
}

// DuplicateKey is the error for a key that its object already has at first.
func DuplicateKey(key *Value, first diag.Pos) error {
	message := fmt.Sprintf("duplicate key %q, first used on line %d; remove one of them", key.Text, first.Line)
	return diag.Diagnostic{Pos: key.Pos, Message: message}
}

func (p *parser) array(node *hujson.Array) (*Value, error) {
	array := NewArray()
	for i := range node.Elements {
		item, err := p.value(&node.Elements[i])
		if err != nil {
			return nil, err
		}
		array.Items = append(array.Items, item)
	}
	return array, nil
}

func (p *parser) literal(text hujson.Literal, offset int) (*Value, error) {
	switch text.Kind() {
	case 'n':
		return NewNull(), nil
	case 't', 'f':
		return NewBool(text.Bool()), nil
	case '0':
		return NewNumber(string(text)), nil
	}
	if !bytes.ContainsRune(text, '\\') {
		return NewString(string(text[1 : len(text)-1])), nil
	}
	if i, found := loneSurrogate(string(text)); found {
		return nil, p.errorf(offset+i, "%s is half of a surrogate pair and stands for no character", text[i:i+escapeLen])
	}
	return NewString(text.String()), nil
}

const escapeLen = len(`\u0000`)

// loneSurrogate finds, in a well-formed string literal, an escape that decoding would turn into U+FFFD.
func loneSurrogate(text string) (offset int, found bool) {
	for i := 0; i < len(text); i++ {
		if text[i] != '\\' {
			continue
		}
		if unit := codeUnit(text[i:]); utf16.IsSurrogate(unit) {
			if utf16.DecodeRune(unit, codeUnit(text[i+escapeLen:])) == utf8.RuneError {
				return i, true
			}
			i += escapeLen
		}
		i++
	}
	return 0, false
}

// codeUnit returns the value of the \u escape that text starts with, or 0.
func codeUnit(text string) rune {
	if !strings.HasPrefix(text, `\u`) {
		return 0
	}
	unit, _ := strconv.ParseUint(text[2:escapeLen], 16, 16) // hujson has checked the digits
	return rune(unit)
}

func firstInvalid(data []byte) int {
	offset := 0
	for {
		r, size := utf8.DecodeRune(data[offset:])
		if r == utf8.RuneError && size <= 1 {
			return offset
		}
		offset += size
	}
}

// tooDeep finds the bracket that nests past MaxDepth. It runs first because hujson recurses without a limit.
func tooDeep(data []byte) (offset int, found bool) {
	depth := 0
	for i := 0; i < len(data); i++ {
		switch data[i] {
		case '[', '{':
			depth++
			if depth > MaxDepth {
				return i, true
			}
		case ']', '}':
			depth--
		case '"':
			for i++; i < len(data) && data[i] != '"'; i++ {
				if data[i] == '\\' {
					i++
				}
			}
		case '/':
			i += commentLen(data[i:]) - 1
		}
	}
	return 0, false
}

// commentLen measures the comment that starts at the slash data[0]. A slash that starts none has length 1.
func commentLen(data []byte) int {
	var end string
	switch {
	case bytes.HasPrefix(data, []byte("//")):
		end = "\n"
	case bytes.HasPrefix(data, []byte("/*")):
		end = "*/"
	default:
		return 1
	}
	_, after, _ := bytes.Cut(data[2:], []byte(end))
	return len(data) - len(after)
}

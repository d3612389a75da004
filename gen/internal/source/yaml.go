package source

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"regexp"
	"strconv"
	"sync"

	"go.yaml.in/yaml/v3"

	"github.com/airgen/airgen/gen/internal/diag"
	"github.com/airgen/airgen/gen/internal/jsonval"
)

const (
	maxAliasMiB = 2  // the JSON that a file's aliases may add to it
	valueCost   = 16 // bytes that a value counts for, besides its text
)

var (
	yamlError = regexp.MustCompile(`(?s)^(?:yaml: )?(?:line (\d+): )?(.*)`)
	lineBreak = regexp.MustCompile(`\r\n|[\r\n\x{85}\x{2028}\x{2029}]`) // as the parser counts lines
)

// yamlMistakes are the common causes that the parser's errors do not name.
var yamlMistakes = []struct {
	sign   *regexp.Regexp
	advice string
}{
	{regexp.MustCompile("(?m)^```"), "is a Markdown code fence: keep only what is between the ``` lines"},
	{regexp.MustCompile(`(?m)^ *\t`), "is indented with a tab: use spaces"},
	{regexp.MustCompile(`(?m)(^ *|:)\x{a0}`), "has a no-break space: use a plain one"},
}

// parseYAML reads one document, or several as an array. When well-formed YAML has no JSON form, the error
// comes with what could be converted, since that matters only if the file is about tools.
func parseYAML(file string, data []byte, warnings *diag.List) (*jsonval.Value, error) {
	c := &yamlConverter{
		file: file, warnings: warnings, aliasBudget: maxAliasMiB << 20,
		ambiguous: map[*jsonval.Value]*yaml.Node{}, nones: map[*jsonval.Value]bool{},
	}
	c.lines = sync.OnceValue(func() (lines [][]rune) {
		for _, line := range lineBreak.Split(string(data), -1) {
			lines = append(lines, []rune(line))
		}
		return lines
	})
	data, c.version = cutVersion(data)
	documents := &jsonval.Value{Kind: jsonval.Array, Pos: diag.Pos{File: file, Line: 1, Column: 1}}
	decoder := yaml.NewDecoder(bytes.NewReader(data))
	for {
		var document yaml.Node
		if err := decoder.Decode(&document); errors.Is(err, io.EOF) {
			break
		} else if err != nil {
			return nil, explainYAML(file, data, err)
		}
		if v := c.value(document.Content[0], 0); v.Kind != jsonval.Null {
			documents.Items = append(documents.Items, v)
		}
	}
	switch len(documents.Items) {
	case 0:
		return nil, diag.Diagnostic{Pos: documents.Pos, Message: "the file is empty"}
	case 1:
		return documents.Items[0], c.err
	}
	return documents, c.err
}

func explainYAML(file string, data []byte, err error) error {
	parts := yamlError.FindStringSubmatch(err.Error())
	line, _ := strconv.Atoi(parts[1]) // the parser leaves out line 1
	d := diag.Diagnostic{Pos: diag.Pos{File: file, Line: max(line, 1), Column: 1}, Message: "invalid YAML: " + parts[2]}
	for _, mistake := range yamlMistakes {
		if at := mistake.sign.FindIndex(data); at != nil {
			d.Message += fmt.Sprintf("; line %d %s", 1+bytes.Count(data[:at[0]], []byte("\n")), mistake.advice)
			break
		}
	}
	return d
}

type yamlConverter struct {
	file        string
	version     string     // that a %YAML header gives, or ""
	err         error      // the first
	alias       *yaml.Node // the outermost one being expanded
	aliasBudget int
	ambiguous   map[*jsonval.Value]*yaml.Node // the numbers that YAML 1.2 reads as strings
	nones       map[*jsonval.Value]bool       // each None without quotes
	inPython    bool                          // within a mapping that Python has printed
	lines       func() [][]rune
	warnings    *diag.List
}

func (c *yamlConverter) pos(n *yaml.Node) diag.Pos {
	return diag.Pos{File: c.file, Line: n.Line, Column: n.Column}
}

// failf records an error and returns a stand-in for the value.
func (c *yamlConverter) failf(n *yaml.Node, format string, args ...any) *jsonval.Value {
	if c.err == nil {
		c.err = diag.Diagnostic{Pos: c.pos(n), Message: fmt.Sprintf(format, args...)}
	}
	return jsonval.NewString(n.Value)
}

func (c *yamlConverter) value(n *yaml.Node, depth int) *jsonval.Value {
	if c.alias != nil {
		c.aliasBudget -= valueCost + len(n.Value)
		if c.aliasBudget < 0 {
			return c.failf(c.alias, "aliases expand to more than %d MiB; share schemas through $ref instead", maxAliasMiB)
		}
	}
	var v *jsonval.Value
	switch {
	case n.Kind == yaml.AliasNode:
		return c.expand(n, depth)
	case n.Kind == yaml.ScalarNode:
		v = c.scalar(n)
	case depth >= jsonval.MaxDepth:
		v = c.failf(n, "nested more than %d levels deep, or an alias contains itself", jsonval.MaxDepth)
	case n.Kind == yaml.MappingNode:
		v = c.mapping(n, depth+1)
	default:
		v = jsonval.NewArray()
		for i := 0; i < len(n.Content) && !c.aliasesTooLarge(); i++ {
			v.Items = append(v.Items, c.value(n.Content[i], depth+1))
		}
	}
	v.Pos = c.pos(n)
	return v
}

func (c *yamlConverter) aliasesTooLarge() bool { return c.aliasBudget < 0 && c.alias != nil }

func (c *yamlConverter) expand(alias *yaml.Node, depth int) *jsonval.Value {
	if c.alias == nil {
		c.alias = alias
		defer func() { c.alias = nil }()
	}
	return c.value(alias.Alias, depth)
}

func (c *yamlConverter) mapping(n *yaml.Node, depth int) *jsonval.Value {
	var written []jsonval.Member
	own := map[string]diag.Pos{}
	defer func(outer bool) { c.inPython = outer }(c.inPython)
	c.inPython = isPythonDict(n)
	content := c.rejoined(n)
	for i := 0; i < len(content) && !c.aliasesTooLarge(); i += 2 {
		key, value := c.key(content[i], depth), c.value(content[i+1], depth)
		if content[i].ShortTag() == "!!merge" {
			written = append(written, c.merged(content[i], value)...)
			continue
		}
		if first, found := own[key.Text]; found && c.err == nil {
			c.err = jsonval.DuplicateKey(key, first)
		}
		own[key.Text] = key.Pos
		written = append(written, jsonval.Member{Key: key.Text, Pos: key.Pos, Value: value})
	}
	// The mapping's own keys win over merged ones, and an earlier merge over a later one.
	object := jsonval.NewObject()
	taken := map[string]bool{}
	for _, m := range written {
		if pos, found := own[m.Key]; !taken[m.Key] && (!found || pos == m.Pos) {
			taken[m.Key] = true
			object.Members = append(object.Members, m)
		}
	}
	c.resolveAmbiguousNumbers(object)
	c.resolveNone(object)
	return object
}

// key takes a scalar as it is written, so that 404 and true are keys too.
func (c *yamlConverter) key(n *yaml.Node, depth int) *jsonval.Value {
	plain := *n
	if n.Kind == yaml.ScalarNode {
		plain.Tag, plain.Style = "!!str", yaml.DoubleQuotedStyle
	}
	key := c.value(&plain, depth)
	if key.Kind != jsonval.String {
		return c.failf(n, "a key must be a string")
	}
	return key
}

func (c *yamlConverter) merged(key *yaml.Node, value *jsonval.Value) []jsonval.Member {
	sources := []*jsonval.Value{value}
	if value.Kind == jsonval.Array {
		sources = value.Items
	}
	var members []jsonval.Member
	for _, source := range sources {
		if source.Kind != jsonval.Object {
			c.failf(key, "<< merges only mappings")
		}
		members = append(members, source.Members...)
	}
	return members
}

func (c *yamlConverter) scalar(n *yaml.Node) *jsonval.Value {
	if n.Style == 0 && jsonval.IsNumber(n.Value) {
		return jsonval.NewNumber(n.Value) // exact, however long
	}
	if n.Style == 0 && n.Value == "None" {
		if c.inPython {
			return jsonval.NewNull()
		}
		v := jsonval.NewString(n.Value)
		c.nones[v] = true
		return v
	}
	switch tag := n.ShortTag(); tag {
	case "!!str", "!!timestamp", "!!merge":
		return jsonval.NewString(n.Value)
	case "!!null":
		return jsonval.NewNull()
	case "!!bool":
		var b bool
		if n.Decode(&b) == nil {
			return jsonval.NewBool(b)
		}
	case "!!int", "!!float":
		return c.numberOrString(n)
	}
	return c.failf(n, "%q with the tag %q has no JSON form", n.Value, n.ShortTag())
}

package flow

import (
	"go/types"
	"regexp"
	"slices"

	"golang.org/x/tools/go/ssa"
)

// Text can leave the code that is followed and come back: in an error's message, in a program's output, from a file.
// Whether it does is not known, so it must not change what the first run finds. A second run of the tracer takes it
// to come back, as any string at all, and keeps only the flows that took such a way.

// A Detour is a flow of text that may be that of some arguments.
type Detour struct {
	Sources []*Source
	Through string // such as "an error's message"
	Flow    Flow   // its own Source means nothing
}

// A store keeps text for any part of the program to read. What is read may be anything that was ever put in.
type store struct {
	name          string
	writes, reads *regexp.Regexp // the names of the functions; for a database, see keepsParameters
}

var (
	database = &store{"a database", nil, regexp.MustCompile(`\)\.(Struct|Map|Slice)?Scan$|/sqlx\.(\w+\)\.)?(Get|Select)|/pgx\.(Collect|ForEach|Rows\)\.Values)`)}
	panics   = &store{"a panic", nil, regexp.MustCompile(`^recover$`)}
	stores   = []*store{database, panics, {
		"a file", regexp.MustCompile(`\.(Write|Execute|Copy|Fprint)\w*$|Encoder\)\.Encode$`),
		regexp.MustCompile(`^(os|io/fs|io/ioutil|\(\*os\.Root\)|\(io/fs\.FS\))\.(ReadFile|Open|OpenFile)$`),
	}, {
		"the environment", regexp.MustCompile(`^(os|syscall)\.Setenv$`), regexp.MustCompile(`^(os|syscall)\.(Getenv|LookupEnv|Environ|ExpandEnv)$`),
	}}
)

var (
	// echoes may return some of what they get, although the first run takes their results for their own.
	echoes = regexp.MustCompile(`\berrors\.As(Type)?$|^\(\*os/exec\.Cmd\)\.(Run|Start|String|\w*Output|Std(out|err)Pipe)$|` +
		`^os\.(CreateTemp|MkdirTemp|Expand)$|^\(\*os\.File\)\.Name$|^net\.SplitHostPort$|^\(time\.Time\)\.(Append)?Format$|^unicode/utf|\.Read(Rune|Byte)$|` +
		`encoding/(base..|hex)\..*Decode|^net/url\.ParseQuery$|^\(\*net/url\.URL\)\.Query$`)
	// What encoders return is harmless until it is decoded.
	encoders = regexp.MustCompile(`encoding/(base..|hex)\..*Encode|url\.Values\)\.Encode$`)
	// lookup matches a statement that has no parameter among the values that it returns.
	lookup = regexp.MustCompile(`(?i)^\s*select\b[^?$:@]*(\bfrom\b|$)`)
)

const errorMessage = "an error's message"

func detour(through string) *Change { return &Change{Name: through, Decodes: true, isDetour: true} }

// A detourLog is what the second run knows of the stores. Each has a Source that stands for all that is read from it.
type detourLog struct {
	contents map[*store]*Source
	stored   map[*Source][]*Source // by those
}

// traceDetours is the second run.
func (t *tracer) traceDetours() (all []Detour) {
	t.detours = &detourLog{contents: map[*store]*Source{}, stored: map[*Source][]*Source{}}
	for _, s := range stores {
		t.detours.contents[s] = &Source{}
	}
	stoppedAt := t.traceAll()
	for _, f := range t.found.Flows {
		taken := slices.DeleteFunc(slices.Clone(f.Stages[1:]), func(s Stage) bool { return !s.Change.isDetour })
		// An error may go to any library, as it may to a logger.
		if len(taken) == 0 || f.Use > Data && taken[len(taken)-1].Change.Name == errorMessage {
			continue
		}
		if sources := t.detours.argumentsBehind(f.Source); len(sources) > 0 {
			all = append(all, Detour{sources, taken[0].Change.Name, f})
		}
	}
	if stoppedAt != nil {
		end := Flow{Use: Lost, Sink: Call{"code that does too much, such as " + nameOf(stoppedAt), t.position(stoppedAt.Pos())}}
		for _, s := range stores {
			all = append(all, Detour{t.detours.argumentsBehind(t.detours.contents[s]), s.name, end})
		}
	}
	return all
}

// argumentsBehind returns an argument itself, or all that were put in a store, also by way of another store.
func (l *detourLog) argumentsBehind(source *Source) []*Source {
	all, seen := []*Source{source}, map[*Source]bool{source: true}
	for i := 0; i < len(all); i++ {
		for _, s := range l.stored[all[i]] {
			if !seen[s] {
				seen[s], all = true, append(all, s)
			}
		}
	}
	return slices.DeleteFunc(all, func(s *Source) bool { return s.Tool == nil })
}

// keep notes that the values go into a store. The first to do so has the functions that read it run too.
func (f *frame) keep(s *store, values ...*value) {
	for _, p := range f.reach(values...).holes {
		f.keepSource(s, p.hole.subject.source)
	}
}

func (f *frame) keepSource(s *store, source *Source) {
	contents := f.detours.contents[s]
	if f.detours.stored[contents] == nil {
		clear(f.summaries) // they took the store for empty
		for _, fn := range f.functions {
			if f.runs[fn] != nil || fn == f.chain.entry() || s.isReadIn(fn) {
				f.schedule(fn)
			}
		}
	}
	f.detours.stored[contents] = append(f.detours.stored[contents], source)
}

func (s *store) isReadIn(fn *ssa.Function) bool {
	for instr := range instructions(fn) {
		if call, ok := instr.(ssa.CallInstruction); ok && s.reads.MatchString(calleeName(call.Common())) {
			return true
		}
	}
	return false
}

// readBack returns the text that comes out of a store.
func (f *frame) readBack(s *store) *value {
	if f.detours.stored[f.detours.contents[s]] == nil {
		return unknown
	}
	return stringOf(text{holeOf(f.detours.contents[s]).changed(detour(s.name), unchecked)}).picked(digest(f.instr)).asItem()
}

// withDetours is [external.run] in the second run, where the call may also store text, and give back text that it does not seem to.
func (c *external) withDetours() *value {
	operands, _ := c.operands()
	known := len(c.flows[c.instr])
	result := c.run()
	if c.state == nil {
		return nil
	}
	if c.keepsParameters() {
		c.keep(database, operands...)
	}
	echo := func(through string) *value { return c.anyHoleOf(detour(through), operands...).picked(digest(c.instr)) }
	returned := unknown
	switch {
	case c.name == "(error).Error":
		returned = echo(errorMessage)
	case echoes.MatchString(c.name):
		returned = echo("the result of " + funcName(c.object)).asItem()
	case encoders.MatchString(c.name):
		returned = echo("an encoding").mapPieces(func(p piece) piece { return p.meeting(matching(`^\w*$`)) }).asItem()
	}
	for _, s := range stores {
		for _, f := range c.flows[c.instr][known:] {
			if f.Use == Data && s.writes != nil && s.writes.MatchString(c.name) {
				c.keepSource(s, f.Source)
			}
		}
		if s.reads.MatchString(c.name) {
			returned = join(returned, c.readBack(s))
		}
	}
	for i, arg := range c.args {
		// A command writes to the buffers that it holds.
		if isReceiver := i == 0 && c.signature.Recv() != nil; !isReceiver || typeName(pointee(c.signature.Recv().Type())) == "os/exec.Cmd" {
			c.pourInto(arg, returned, isReceiver)
		}
	}
	return c.withResults(result, func(typ types.Type) *value {
		if types.Identical(typ, errorType) {
			return echo(errorMessage)
		} else if isScalar(typ) && !isChar(typ) {
			return unknown
		}
		return returned
	})
}

// keepsParameters reports whether the call runs a statement that may store or return its parameters.
func (c *external) keepsParameters() bool {
	if c.object == nil || !isDatabaseMethod(c.object) {
		return false
	}
	statement := c.statement()
	return statement == nil || slices.ContainsFunc(statement.forms(), func(t text) bool { return !lookup.MatchString(t.String()) })
}

// withResults adds text to each result of the call. What a test of a result tells stays as it is.
func (c *external) withResults(result *value, added func(types.Type) *value) *value {
	declared := c.signature.Results()
	results := make([]*value, declared.Len())
	for i := range results {
		switch typ := declared.At(i).Type(); {
		case result == nil:
			results[i] = c.unknownOf(typ)
		case len(results) == 1:
			results[i] = result
		default:
			results[i] = result.field(i)
		}
		if more := added(declared.At(i).Type()); more.tainted {
			results[i] = join(results[i], more).withTruth(results[i].truth)
		}
	}
	return resultOf(results)
}

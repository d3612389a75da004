package flow

import (
	"go/ast"
	"go/token"

	"golang.org/x/tools/go/ssa"

	"github.com/airgen/airgen/gen/internal/lists"
)

// An iterator of the standard library is followed as a slice of what it yields.
func listStubs() map[string]stub {
	entries := func(pick func(key, held *value) *value) stub {
		return func(c *external) *value {
			key, held := c.load(c.args[0]).anyEntry()
			return c.slice(listOf(repeating(pick(orUnknown(key), orUnknown(held)))))
		}
	}
	return map[string]stub{
		"slices.{Clone,Values} maps.Clone":   func(c *external) *value { return c.slice(c.load(c.args[0])) },
		"slices.{Collect,Sorted,SortedFunc}": func(c *external) *value { return c.slice(c.collected(c.args[0])) },
		"slices.AppendSeq":                   func(c *external) *value { return c.slice(concatLists(c.load(c.args[0]), c.collected(c.args[1]))) },
		"slices.Concat":                      func(c *external) *value { return c.slice(concatLists(lists.Map(c.variadic(0), c.load)...)) },
		"slices.Insert": func(c *external) *value {
			old, at := c.load(c.args[0]), c.args[1].number
			return c.slice(concatLists(old.sliced(number{exactly, 0}, at), c.load(c.args[2]), old.sliced(at, number{})))
		},
		"slices.Contains":     listContains,
		"slices.Index":        indexStub(listContains, -1),
		"slices.BinarySearch": func(c *external) *value { return tuple(unknown, listContains(c)) },
		"slices.ContainsFunc": listContainsFunc,
		"slices.IndexFunc":    indexStub(listContainsFunc, -1),
		"slices.DeleteFunc": func(c *external) *value {
			return c.slice(c.load(c.args[0]).given(listContainsFunc(c).truth.zero.facts))
		},
		"maps.Keys golang.org/x/exp/maps.Keys":     entries(func(key, _ *value) *value { return key }),
		"maps.Values golang.org/x/exp/maps.Values": entries(func(_, held *value) *value { return held }),
		"cmp.Or": func(c *external) *value { return join(c.variadic(0)...) },
	}
}

// iterate calls the body of a loop with what a slice stands for.
func (f *frame) iterate(sequence, body *value) *value {
	item := orUnknown(f.load(sequence).anyItem()).picked(digest(f.instr))
	for _, fn := range body.funcs {
		if len(fn.fn.Params) == 2 {
			f.maybeCall(fn, item.picked(1), item)
			continue
		}
		// What held of each item holds of all after the loop, unless a break can lead there too.
		goesOn := orUnknown(f.maybeCall(fn, item)).truth.nonzero
		if !breaksOut(fn.fn) {
			f.facts = f.facts.and(goesOn.facts.forAll(digest(f.instr)))
		}
	}
	return nil
}

// breaksOut reports whether the body of a loop over a function has a break or a goto.
func breaksOut(body *ssa.Function) bool {
	loop, ok := body.Syntax().(*ast.RangeStmt)
	if !ok {
		return true
	}
	for node := range ast.Preorder(loop.Body) {
		if branch, ok := node.(*ast.BranchStmt); ok && (branch.Tok != token.CONTINUE || branch.Label != nil) {
			return true
		}
	}
	return false
}

// collected returns what an iterator yields.
func (c *external) collected(sequence *value) *value {
	if len(sequence.funcs) == 0 {
		return c.load(sequence)
	}
	return listOf(repeating(c.anyHoleOf(unchanged, sequence)))
}

func listContains(c *external) *value {
	contents, sought := c.load(c.args[0]), c.args[1]
	switch items := contents.anyItem(); {
	case items == nil || isCharValue(sought):
		return unknown
	case !items.tainted:
		return boolean(deciding(isOwnString(sought), differing(sought, items.asEach())))
	case !sought.tainted:
		return boolean(deciding(nil, differing(items, sought)))
	}
	return unknown
}

func listContainsFunc(c *external) *value {
	pick := digest(c.instr)
	return c.someItem(c.args[1], orUnknown(c.load(c.args[0]).anyItem()).asEach().picked(pick), pick)
}

package flow

import (
	"go/ast"
	"go/token"
	"slices"

	"golang.org/x/tools/go/ssa"
)

// An iterator of the standard library is followed as a slice of what it yields, with a tuple for two values.
func listModels() map[string]model {
	entries := func(pick func(key, held *value) *value) model {
		return func(c *external) *value {
			key, held := c.load(c.args[0]).anyEntry()
			return c.slice(listOf(repeating(pick(orUnknown(key), orUnknown(held)))))
		}
	}
	return map[string]model{
		"slices.{Clone,Values}":              func(c *external) *value { return c.slice(c.load(c.args[0])) },
		"slices.{Collect,Sorted,SortedFunc}": func(c *external) *value { return c.slice(c.collected(c.args[0])) },
		"slices.AppendSeq":                   func(c *external) *value { return c.slice(concatLists(c.load(c.args[0]), c.collected(c.args[1]))) },
		"slices.{All,Backward}": func(c *external) *value {
			return c.slice(listOf(repeating(tuple(unknown, orUnknown(c.load(c.args[0]).anyItem())))))
		},
		"slices.Chunk":  func(c *external) *value { return c.slice(listOf(repeating(c.args[0]))) },
		"slices.Concat": func(c *external) *value { return c.slice(concatLists(mapped(c.variadic(0), c.load)...)) },
		"slices.Insert": func(c *external) *value {
			old, at := c.load(c.args[0]), c.args[1].number
			return c.slice(concatLists(old.sliced(number{exactly, 0}, at), c.load(c.args[2]), old.sliced(at, number{})))
		},
		"slices.Contains":     listContains,
		"slices.Index":        indexModel(listContains, -1),
		"slices.BinarySearch": func(c *external) *value { return tuple(unknown, listContains(c)) },
		"slices.ContainsFunc": listContainsFunc,
		"slices.IndexFunc":    indexModel(listContainsFunc, -1),
		"slices.DeleteFunc": func(c *external) *value {
			return c.slice(c.load(c.args[0]).given(listContainsFunc(c).truth.zero.facts))
		},
		"slices.Sort{,Func,StableFunc} sort.{Strings,Slice,SliceStable}": func(*external) *value { return nil },

		"maps.Keys golang.org/x/exp/maps.Keys":     entries(func(key, _ *value) *value { return key }),
		"maps.Values golang.org/x/exp/maps.Values": entries(func(_, held *value) *value { return held }),
		"maps.All":   entries(func(key, held *value) *value { return tuple(key, held) }),
		"maps.Clone": func(c *external) *value { return c.slice(c.load(c.args[0])) },
		"maps.Copy": func(c *external) *value {
			c.update(c.args[0], func(old *value, _ bool) *value { return join(old, c.load(c.args[1])) })
			return nil
		},
		"cmp.Or": func(c *external) *value { return join(c.variadic(0)...) },

		"(*sync.Map).{Store,LoadOrStore}": func(c *external) *value {
			c.update(c.args[0], func(old *value, _ bool) *value { return old.withEntry(c.args[1].unboxed(), c.args[2], false) })
			return nil
		},
		"(*sync.Map).Load":  func(c *external) *value { return tuple(join(c.load(c.args[0]).lookup(c.args[1]), unknown), unknown) },
		"context.WithValue": func(c *external) *value { return c.args[0].withEntry(c.args[1], c.args[2], false) },
		"context.With{Cancel,Timeout,Deadline}{,Cause} context.WithoutCancel": func(c *external) *value { return c.passing(c.args[0]) },
		"(context.Context).Value": contextValue,
	}
}

func contextValue(c *external) *value {
	found := unknown
	for _, e := range c.args[0].entries {
		if e.key.open || c.args[1].open || sameKey(e.key, c.args[1]) {
			found = join(found, e.value)
		}
	}
	return found
}

func sameKey(a, b *value) bool {
	return slices.ContainsFunc(a.boxes, func(x box) bool {
		return slices.ContainsFunc(b.boxes, func(y box) bool { return x.dynamic.String() == y.dynamic.String() && x.value.id == y.value.id })
	})
}

// iterate calls the body of a loop with what a slice stands for.
func (f *frame) iterate(sequence, body *value) *value {
	item := orUnknown(f.load(sequence).anyItem()).picked(digest(f.instr))
	for _, fn := range body.funcs {
		if len(fn.fn.Params) == 2 {
			f.maybeCall(fn, item.field(0), item.field(1))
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

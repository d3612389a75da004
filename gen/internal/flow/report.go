package flow

import (
	"go/ast"
	"go/token"
	"slices"

	"golang.org/x/tools/go/ssa"

	"github.com/airgen/airgen/gen/internal/lists"
)

// leave reports all the model's text that the values hold or refer to.
func (f *frame) leave(use Use, sink string, values ...*value) {
	f.report(f.reach(values...).texts, use, sink, Command{})
}

// report records a flow for each hole in the texts.
func (f *frame) report(texts []text, use Use, sink string, command Command) {
	var at Call
	for _, t := range texts {
		for i, p := range t {
			if p = p.given(f.facts); !p.isHole() {
				continue
			}
			if at.Name == "" {
				at = f.here(sink)
			}
			before, after := t[:i].String(), t[i+1:].String()
			f.flows[f.instr] = append(f.flows[f.instr], Flow{
				Source: p.hole.subject.source, Stages: p.hole.stages(), Before: before, After: after, Use: use, Command: command, Sink: at,
				id: mix(p.id, digest([2]string{before, after}), digest(command), uint64(use), digest(at)),
			})
		}
	}
}

// here names the current instruction as a call. Code that the compiler makes up has the position of its caller.
func (f *frame) here(name string) Call {
	instr := f.instr
	for c := f.chain; !instr.Pos().IsValid() && c.site != nil; c = c.caller {
		instr = c.site
	}
	return Call{name, f.position(startOf(instr))}
}

// startOf returns where a call's expression begins. SSA puts a call at its parenthesis.
func startOf(instr ssa.Instruction) token.Pos {
	pos := instr.Pos()
	if syntax := instr.Parent().Syntax(); syntax != nil {
		for node := range ast.Preorder(syntax) {
			if call, ok := node.(*ast.CallExpr); ok && call.Lparen == pos {
				return call.Pos()
			}
		}
	}
	return pos
}

// routed puts a call in front of each flow's route.
func routed(flows []Flow, call Call) []Flow {
	return lists.Map(flows, func(flow Flow) Flow {
		flow.Route = slices.Concat([]Call{call}, flow.Route)
		return flow
	})
}

func distinctFlows(flows []Flow) []Flow {
	return keepNovel(flows, func(f Flow) []uint64 { return []uint64{f.id} })
}

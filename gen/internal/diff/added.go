package diff

import (
	"fmt"
	"slices"
	"strings"

	"github.com/airgen/airgen/gen/internal/lists"
	"github.com/airgen/airgen/gen/internal/schema"
	"github.com/airgen/airgen/gen/internal/shape"
)

// maxShownArguments bounds the list of a new tool's arguments, in which a shared definition counts at each use.
const maxShownArguments = 100

// describeTool returns what a reviewer must know of a new tool, a line for each fact. Its id covers more than this.
func describeTool(tool *schema.Tool, opts Options) (lines []string) {
	if tool.Description != "" {
		lines = append(lines, "description: "+quoteWords(tool.Description))
	}
	lines = append(lines, "approval: "+describeApproval(tool.Approval))
	_, annotations, _ := splitAnnotations(tool)
	for _, h := range hints {
		if claims := h.claims(annotations); len(claims) > 0 {
			lines = append(lines, fmt.Sprintf("annotation %s: %s", h.key, joined(claims)))
		}
	}
	lines = append(lines, describeArguments(tool)...)
	lines = append(lines, describeAllowances(tool)...)
	if opts.LintErrors != nil {
		lines = append(lines, lists.Map(opts.LintErrors(tool), func(message string) string { return "lint error: " + message })...)
	}
	return lines
}

// describeArguments goes breadth first, so that the deepest values are the ones that a long list leaves out.
func describeArguments(tool *schema.Tool) (lines []string) {
	p, seen := newProver(tool.Input), map[[2]string]bool{}
	queue := []position{{new: rootOf(tool, rangesOf(argsOf(tool, shape.Host{})))}}
	for i := 0; i < len(queue); i++ {
		here := queue[i]
		for _, of := range []valueType{objects, arrays} {
			variants, ok := p.nonEmptyVariants(here.new, of)
			if !ok {
				lines = append(lines, "argument "+here.labelled("has too many alternatives to list"))
			}
			for _, v := range variants {
				children, _ := p.children(v, v)
				for _, c := range children {
					at := here.descend(v, c, valueSet{}, p.below(v, c))
					if p.isEmptySet(at.new) {
						continue
					}
					key := [2]string{at.label, addressKey(at.new)}
					if seen[key] { // in another variant
						continue
					}
					if seen[key] = true; len(seen) > maxShownArguments {
						return append(sortedSet(lines), "and more arguments")
					}
					lines = append(lines, p.describeArgument(at, lists.All(variants, func(v *variant) bool { return !c.IsItem && has(v.required(), c.Key) })))
					if !lists.All(at.new.nodes(), (*schema.Node).IsTrue) && !at.isRecursive() {
						queue = append(queue, at)
					}
				}
			}
		}
	}
	if lines == nil {
		return []string{"arguments: none"}
	}
	return sortedSet(lines)
}

// isRecursive reports whether the schemas here already apply to a value on the way here.
func (here position) isRecursive() bool {
	own := lists.Filter(schema.Conjuncts(here.new.nodes()...), func(n *schema.Node) bool { return n.Source != nil })
	isHere := func(n *schema.Node) bool { return slices.Contains(own, n) }
	return slices.ContainsFunc(here.route, func(step routeStep) bool { return step.from.nodes().Any(isHere) })
}

func (p *prover) describeArgument(at position, isRequired bool) string {
	parts := []string{p.describeValues(at.new)}
	if isRequired {
		parts = append(parts, "required")
	}
	at.old = at.new
	notes := at.notesOf(at.new)
	if len(notes.defaults) > 0 && !notes.isSecret {
		parts = append(parts, "by default "+joined(sortedSet(notes.defaults)))
	}
	if len(notes.targets) > 0 {
		parts = append(parts, joined(lists.Map(sortedKeys(notes.targets), func(value string) string {
			return quote(value) + " stands for " + joined(sortedSet(notes.targets[value]))
		})))
	}
	return "argument " + at.labelled(strings.Join(parts, "; "))
}

// describeAllowances lists the lint rules that a tool silences, since their errors are not shown.
func describeAllowances(tool *schema.Tool) (lines []string) {
	add := func(allow map[string]string) {
		for rule, reason := range allow {
			lines = append(lines, fmt.Sprintf("lint rule %s is silenced: %s", clipped(quote(rule)), clipped(quote(reason))))
		}
	}
	add(tool.Allow)
	for n := range schema.Walk(tool.Input) {
		add(n.Allow)
	}
	return sortedSet(lines)
}

package emit

import (
	"crypto/sha256"
	"encoding/hex"
	"slices"
	"strings"

	"github.com/dave/jennifer/jen"

	"github.com/airgen/airgen/gen/internal/diag"
	"github.com/airgen/airgen/gen/internal/lists"
	"github.com/airgen/airgen/gen/internal/oracle"
	"github.com/airgen/airgen/gen/internal/sample"
	"github.com/airgen/airgen/gen/internal/schema"
	"github.com/airgen/airgen/gen/internal/shape"
)

// testFiles returns the tests of a package. They stand in the external test package, so
// they use only what users can.
func testFiles(pkg *shape.Package, shown inputSchemas, target Target, diags *diag.List) []File {
	p := testPrinter{tools: target.ImportPath, support: target.runtimePath() + "/airgentest", shown: shown}
	external := Target{Name: target.Name + "_test", ImportPath: target.ImportPath + "_test"}
	for _, tool := range pkg.Definitions() {
		warnOfMissingExamples(tool, target, diags)
	}
	tests := render("airgen_test.go", external, diags, func(f *jen.File) {
		f.ImportAlias(p.tools, "tools")
		f.ImportName(p.support, "airgentest")
		p.functions(f)
		p.suite(f, pkg)
	})
	return []File{tests}
}

// A testPrinter holds what the tests of one package share.
type testPrinter struct {
	tools, support string // the import paths of the package under test and of the support code
	shown          inputSchemas
}

const suiteName = "airgenSuite"

func (p testPrinter) functions(f *jen.File) {
	signature := func(name, param, kind string) *jen.Statement {
		return jen.Func().Id(name).Params(jen.Id(param).Op("*").Qual("testing", kind))
	}
	delegate := func(name, param, kind, method string) {
		declare(f, signature(name, param, kind).Add(oneLine(jen.Id(suiteName).Dot(method).Call(jen.Id(param)))))
	}
	delegate("TestAirgenCalls", "t", "T", "Test")
	declare(f, signature("TestAirgenSchemas", "t", "T").Block(
		jen.Id("schemas").Op(":=").Map(jen.String()).Index().Byte().Values(),
		jen.For(jen.List(jen.Id("_"), jen.Id("tool")).Op(":=").Range().Qual(p.tools, "Tools").Call()).Block(
			jen.Id("schemas").Index(jen.Id("tool").Dot("Name")).Op("=").Id("tool").Dot("InputSchema"),
		),
		jen.Id(suiteName).Dot("TestSchemas").Call(jen.Id("t"), jen.Id("schemas")),
	))
	delegate("FuzzAirgenDecode", "f", "F", "Fuzz")
	delegate("BenchmarkAirgenDecode", "b", "B", "Benchmark")
}

func (p testPrinter) suite(f *jen.File, pkg *shape.Package) {
	declare(f, comment("The verdicts come from the schemas, not from the code under test. In a call, «ab×3» stands for ababab, "+
		`and «call less "k"» for the members of that entry of Objects, but k.`),
		jen.Var().Id(suiteName).Op("=").Qual(p.support, "Suite").Types(jen.Qual(p.tools, "Call")).Add(lines(
			keyed("Decode", jen.Qual(p.tools, "Decode").Types(jen.String())),
			keyed("DecodeBytes", jen.Qual(p.tools, "Decode").Types(jen.Index().Byte())),
			keyed("Guard", jen.New(jen.Qual(p.tools, "Guard")).Dot("Decode")),
			keyed("Tools", jen.Index().Qual(p.support, "Tool").Add(lines(lists.Map(pkg.Definitions(), p.table)...))),
		)))
}

func (p testPrinter) table(tool *shape.Tool) jen.Code {
	sum, rows := sha256.Sum256([]byte(p.shown.of(tool.Def).String())), sample.Rows(tool.Def)
	fields := []jen.Code{
		keyed("Name", text(tool.Def.Name)),
		keyed("Schema", jen.Lit(hex.EncodeToString(sum[:8]))),
		keyed("Typed", jen.Qual(p.support, "Typed").Call(jen.Qual(p.tools, tool.DecodeFunc).Types(jen.String()))),
	}
	if tool.Def.Answer {
		decode := jen.Qual(p.tools, tool.DecodeFunc).Types(jen.String())
		fields = []jen.Code{fields[0], keyed("Answer", jen.Qual(p.support, "Answer").Call(decode))}
	}
	if tool.Args.HoldsUserTypes() {
		fields = append(fields, keyed("HasUserTypes", jen.True()))
	}
	if objects := basesOf(rows); objects != nil {
		fields = append(fields, keyed("Objects", jen.Map(jen.String()).Index().String().Add(lines(objects...))))
	}
	return lines(append(fields, keyed("Cases", jen.Index().Qual(p.support, "Case").Add(lines(lists.Map(rows, func(row sample.Row) jen.Code {
		return jen.Values(jen.Lit(verdictWord(tool.Def, row)), text(row.Name), text(rowText(row)))
	})...))))...)
}

// basesOf lists the objects that rows refer to, with a line for each member.
func basesOf(rows []sample.Row) (entries []jen.Code) {
	listed := map[*sample.Base]bool{nil: true}
	for _, row := range rows {
		for _, part := range row.Parts {
			if b := part.Base; !listed[b] {
				members := lists.Map(b.Members, func(member string) jen.Code { return text(abbreviated(member)) })
				listed[b], entries = true, append(entries, text(b.Name).Op(":").Add(lines(members...)))
			}
		}
	}
	return entries
}

// warnOfMissingExamples warns of each value that a user's type parses, and for which the tests can only guess a text.
func warnOfMissingExamples(tool *shape.Tool, target Target, diags *diag.List) {
	for n := range schema.Walk(tool.Def.Input) {
		parts := schema.Conjuncts(n)
		_, listed := parts.Enum()
		if t := target.UserTypes[n.GoType]; t != nil && t.Unmarshals && parts.Types()&schema.String != 0 &&
			!listed && len(sample.Examples(parts))+len(parts.Bounds().Formats) == 0 {
			diags.Warnf(n.Pos, `-tests knows no value that %s takes, so its rows prove little; add "examples"`, n.GoType)
		}
	}
}

func verdictWord(tool *schema.Tool, row sample.Row) string {
	switch {
	case row.Verdict != oracle.Valid:
		return "refuse"
	case tool.Approval != nil && oracle.NeedsApproval(tool, []byte(decidingApproval(tool, row))):
		return "approval"
	}
	return "accept"
}

// decidingApproval returns the text of a valid row, less the members of its root that no exemption looks at.
func decidingApproval(tool *schema.Tool, row sample.Row) string {
	root := row.Parts[0]
	if root.Base == nil || root.Text != "{" {
		return row.Text()
	}
	var members []string
	for _, m := range tool.Approval.Unless {
		if member := root.Base.Member(m.Key); member != "" && !slices.Contains(root.Less, m.Key) {
			members = append(members, member)
		}
	}
	rest := sample.Row{Parts: row.Parts[1:]}.Text()
	if members == nil {
		rest = strings.TrimPrefix(rest, ",")
	}
	return "{" + strings.Join(members, ",") + rest
}

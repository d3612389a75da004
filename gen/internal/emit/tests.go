package emit

import (
	"crypto/sha256"
	"encoding/hex"

	"github.com/dave/jennifer/jen"

	"github.com/airgen/airgen/gen/internal/diag"
	"github.com/airgen/airgen/gen/internal/oracle"
	"github.com/airgen/airgen/gen/internal/provider"
	"github.com/airgen/airgen/gen/internal/sample"
	"github.com/airgen/airgen/gen/internal/schema"
	"github.com/airgen/airgen/gen/internal/shape"
)

// testFiles returns the tests of a package. They stand in the external test package, so
// they use only what users can.
func testFiles(pkg *shape.Package, target Target, diags *diag.List) []File {
	p := testPrinter{tools: target.ImportPath, support: target.runtimePath() + "/airgentest"}
	external := Target{Name: target.Name + "_test", ImportPath: target.ImportPath + "_test"}
	tests := render("airgen_test.go", external, diags, func(f *jen.File) {
		f.ImportAlias(p.tools, "tools")
		f.ImportName(p.support, "airgentest")
		p.functions(f)
		p.suite(f, pkg)
	})
	return []File{tests}
}

// A testPrinter has the import paths of the package under test and of the support code.
type testPrinter struct{ tools, support string }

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
	declare(f, comment("The verdicts come from the schemas, not from the code under test. In a call, «ab×3» stands for ababab."),
		jen.Var().Id(suiteName).Op("=").Qual(p.support, "Suite").Types(jen.Qual(p.tools, "Call")).Add(lines(
			keyed("Decode", jen.Qual(p.tools, "Decode").Types(jen.String())),
			keyed("DecodeBytes", jen.Qual(p.tools, "Decode").Types(jen.Index().Byte())),
			keyed("Guard", jen.New(jen.Qual(p.tools, "Guard")).Dot("Decode")),
			keyed("Tools", jen.Index().Qual(p.support, "Tool").Add(lines(mapped(pkg.Tools, p.table)...))),
		)))
}

func (p testPrinter) table(tool *shape.Tool) jen.Code {
	sum := sha256.Sum256([]byte(provider.InputSchema(tool.Def).String()))
	return lines(
		keyed("Name", text(tool.Def.Name)),
		keyed("Schema", jen.Lit(hex.EncodeToString(sum[:8]))),
		keyed("Typed", jen.Qual(p.support, "Typed").Call(jen.Qual(p.tools, tool.DecodeFunc).Types(jen.String()))),
		keyed("Cases", jen.Index().Qual(p.support, "Case").Add(lines(mapped(sample.Table(tool.Def), func(c sample.Call) jen.Code {
			return jen.Values(jen.Lit(verdictWord(tool.Def, c)), text(c.Name), text(abbreviated(c.Text)))
		})...))),
	)
}

func verdictWord(tool *schema.Tool, c sample.Call) string {
	switch {
	case c.Verdict != oracle.Valid:
		return "refuse"
	case oracle.NeedsApproval(tool, []byte(c.Text)):
		return "approval"
	}
	return "accept"
}

package lint

import (
	"crypto/sha256"
	"fmt"
	neturl "net/url"
	"path/filepath"
	"strings"

	"github.com/airgen/airgen/gen/internal/diag"
	"github.com/airgen/airgen/gen/internal/report"
	"github.com/airgen/airgen/internal/escape"
)

// These are the parts of SARIF 2.1.0 that code scanning reads.
type (
	sarifLog struct {
		Schema  string     `json:"$schema"`
		Version string     `json:"version"`
		Runs    []sarifRun `json:"runs"`
	}
	sarifRun struct {
		Tool struct {
			Driver struct {
				Name  string      `json:"name"`
				Rules []sarifRule `json:"rules"`
			} `json:"driver"`
		} `json:"tool"`
		ColumnKind string        `json:"columnKind"`
		Results    []sarifResult `json:"results"`
		Endings    *Endings      `json:"properties,omitempty"`
	}
	sarifRule struct {
		ID               string       `json:"id"`
		ShortDescription sarifMessage `json:"shortDescription"`
	}
	sarifResult struct {
		RuleID       string            `json:"ruleId"`
		RuleIndex    int               `json:"ruleIndex"`
		Level        string            `json:"level"`
		Message      sarifMessage      `json:"message"`
		Locations    []sarifLocation   `json:"locations"`
		Related      []sarifLocation   `json:"relatedLocations,omitempty"`
		CodeFlows    []sarifCodeFlow   `json:"codeFlows,omitempty"`
		Fingerprints map[string]string `json:"partialFingerprints"`
		Properties   map[string]string `json:"properties"`
	}
	sarifMessage struct {
		Text string `json:"text"`
	}
	sarifLocation struct {
		Physical struct {
			Artifact struct {
				URI string `json:"uri"`
			} `json:"artifactLocation"`
			Region struct {
				StartLine   int `json:"startLine"`
				StartColumn int `json:"startColumn"`
			} `json:"region,omitzero"`
		} `json:"physicalLocation"`
		Message sarifMessage `json:"message,omitzero"`
	}
	sarifCodeFlow struct {
		ThreadFlows []sarifThreadFlow `json:"threadFlows"`
	}
	sarifThreadFlow struct {
		Locations []sarifStep `json:"locations"`
	}
	sarifStep struct {
		Location sarifLocation `json:"location"`
	}
)

func formatSARIF(r Report) string {
	run := sarifRun{ColumnKind: "utf16CodeUnits", Results: []sarifResult{}, Endings: r.Endings}
	run.Tool.Driver.Name = "airgen"
	for _, r := range rules {
		run.Tool.Driver.Rules = append(run.Tool.Driver.Rules, sarifRule{r.name, sarifMessage{r.summary}})
	}
	columns, alike := report.Columns{}, map[identity]int{}
	for _, f := range errorsFirst(r.Findings) {
		result, id := sarifResultOf(f, columns), f.identity()
		alike[id]++
		// GitHub reads no other key. Its own value, a hash of the line, is the same for all the arguments that reach one call.
		result.Fingerprints = map[string]string{"primaryLocationLineHash": fmt.Sprintf("%.8x:%d", sha256.Sum256(fmt.Appendf(nil, "%q", id)), alike[id])}
		run.Results = append(run.Results, result)
	}
	return report.JSON(sarifLog{"https://json.schemastore.org/sarif-2.1.0.json", "2.1.0", []sarifRun{run}})
}

func sarifResultOf(f Finding, columns report.Columns) sarifResult {
	result := sarifResult{
		RuleID: f.Rule, RuleIndex: ruleIndex(f.Rule), Level: f.Severity(), Message: sarifText(f.Tool + ": " + f.Message),
		Locations:  []sarifLocation{sarifLocationOf(f.shownAt(), "", columns)},
		Properties: map[string]string{"tool": f.Tool, "path": f.Path},
	}
	if f.hasSink() {
		result.Related = []sarifLocation{sarifLocationOf(f.Pos, "the argument's schema", columns)}
		result.Properties["witness"] = f.Witness
	}
	var steps []sarifStep
	for _, call := range f.calls() {
		steps = append(steps, sarifStep{sarifLocationOf(call.Pos, call.Name, columns)})
	}
	if steps != nil {
		result.CodeFlows = []sarifCodeFlow{{[]sarifThreadFlow{{steps}}}}
	}
	return result
}

// plainText keeps a viewer from reading brackets as a link, and braces as a placeholder.
var plainText = strings.NewReplacer(`\`, `\\`, `[`, `\[`, `]`, `\]`, `{`, `{{`, `}`, `}}`)

func sarifText(text string) sarifMessage {
	return sarifMessage{plainText.Replace(escape.Printable(text))}
}

func sarifLocationOf(pos diag.Pos, message string, columns report.Columns) (l sarifLocation) {
	file := report.InRepository(pos.File)
	link := neturl.URL{Path: filepath.ToSlash(file)}
	if filepath.IsAbs(file) {
		link.Scheme, link.Path = "file", "/"+strings.TrimPrefix(link.Path, "/")
	}
	l.Physical.Artifact.URI, l.Message = link.String(), sarifText(message)
	l.Physical.Region.StartLine, l.Physical.Region.StartColumn = pos.Line, columns.InUTF16(pos)
	return l
}

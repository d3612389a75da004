package lint

import (
	"crypto/sha256"
	"fmt"
	neturl "net/url"
	"path/filepath"
	"slices"
	"strings"

	"github.com/airgen/airgen/gen/internal/diag"
	"github.com/airgen/airgen/gen/internal/report"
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
		Results []sarifResult `json:"results"`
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

func formatSARIF(findings []Finding) string {
	run := sarifRun{Results: []sarifResult{}}
	run.Tool.Driver.Name = "airgen"
	for _, r := range rules {
		run.Tool.Driver.Rules = append(run.Tool.Driver.Rules, sarifRule{r.name, sarifMessage{r.summary}})
	}
	for _, f := range errorsFirst(findings) {
		run.Results = append(run.Results, sarifResultOf(f))
	}
	return report.JSON(sarifLog{"https://json.schemastore.org/sarif-2.1.0.json", "2.1.0", []sarifRun{run}})
}

func sarifResultOf(f Finding) sarifResult {
	subject, _, _ := strings.Cut(f.Message, " ")
	result := sarifResult{
		RuleID: f.Rule, RuleIndex: ruleIndex(f.Rule), Level: f.Severity(), Message: sarifText(f.Tool + ": " + f.Message),
		Locations:  []sarifLocation{sarifLocationOf(f.shownAt(), "")},
		Properties: map[string]string{"tool": f.Tool, "path": f.Path},
	}
	identity := []string{f.Tool, f.Path, subject, f.Sink.Name}
	if f.hasSink() {
		result.Related = []sarifLocation{sarifLocationOf(f.Pos, "the argument's schema")}
		var steps []sarifStep
		for _, call := range append(slices.Clip(f.Route), f.Sink) {
			steps, identity = append(steps, sarifStep{sarifLocationOf(call.Pos, call.Name)}), append(identity, call.Name)
		}
		result.CodeFlows = []sarifCodeFlow{{[]sarifThreadFlow{{steps}}}}
		result.Properties["witness"] = f.Witness
	}
	// It has no line in it, so an alert outlives the edits around it.
	result.Fingerprints = map[string]string{"airgen/v1": fmt.Sprintf("%.16x", sha256.Sum256(fmt.Appendf(nil, "%q", identity)))}
	return result
}

// plainText keeps a viewer from reading brackets as a link.
var plainText = strings.NewReplacer(`\`, `\\`, `[`, `\[`, `]`, `\]`)

func sarifText(text string) sarifMessage {
	return sarifMessage{plainText.Replace(report.Printable(text))}
}

func sarifLocationOf(pos diag.Pos, message string) (l sarifLocation) {
	file := report.InRepository(pos.File)
	link := neturl.URL{Path: filepath.ToSlash(file)}
	if filepath.IsAbs(file) {
		link.Scheme, link.Path = "file", "/"+strings.TrimPrefix(link.Path, "/")
	}
	l.Physical.Artifact.URI, l.Message = link.String(), sarifText(message)
	l.Physical.Region.StartLine, l.Physical.Region.StartColumn = pos.Line, pos.Column
	return l
}

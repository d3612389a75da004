package report

import (
	_ "embed"
	"html/template"
	"io"
)

//go:embed chart.svg.tmpl
var chartSource string

var chartTemplate = template.Must(template.New("chart").Parse(chartSource))

// The chart's layout, in pixels.
const (
	chartTop   = 62
	rowHeight  = 26
	longestBar = 200
	leftPanel  = 280
	rightPanel = 610
)

type chart struct {
	Height int
	Rows   []chartRow
	Panels []panel
}

type chartRow struct {
	Y           int
	Shape, Size string
}

type panel struct {
	X      int
	Title  string
	Parity int // where a bar ends when airgen and its rival are level
	Bottom int
	Bars   []bar
}

type bar struct {
	Y, Length, LabelX int
	Lead, Rival       string
	Loss              bool
}

// Chart draws airgen's lead over the fastest peer of each kind, as SVG. It
// leaves out a case that only one kind takes part in.
func (r Run) Chart(w io.Writer) error {
	var c chart
	var decoding, validating []Peer
	for _, result := range r.Cases {
		decoder, decodes := result.fastest(false)
		validator, validates := result.fastest(true)
		if decodes && validates {
			c.Rows = append(c.Rows, chartRow{rowY(len(c.Rows)), result.Shape, size(result.Bytes)})
			decoding, validating = append(decoding, decoder), append(validating, validator)
		}
	}
	c.Height = rowY(len(c.Rows)) + rowHeight
	c.Panels = []panel{
		newPanel(leftPanel, "the fastest that only decodes", decoding),
		newPanel(rightPanel, "the fastest that also validates", validating),
	}
	return chartTemplate.Execute(w, c)
}

func rowY(row int) int { return chartTop + row*rowHeight }

func newPanel(x int, title string, rivals []Peer) panel {
	largest := 1.0
	for _, rival := range rivals {
		largest = max(largest, rival.Ratio)
	}
	length := func(ratio float64) int { return int(ratio / largest * longestBar) }

	p := panel{X: x, Title: title, Parity: length(1), Bottom: rowY(len(rivals))}
	for row, rival := range rivals {
		p.Bars = append(p.Bars, bar{
			Y: rowY(row), Length: length(rival.Ratio), LabelX: length(max(rival.Ratio, 1)),
			Lead: times(rival.Ratio), Rival: rival.Name, Loss: rival.Ratio < 1,
		})
	}
	return p
}

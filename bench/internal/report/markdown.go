package report

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"
)

// Page returns the page with its figures replaced by those of a run of the
// default build and a run of the portable one. Each block of figures lies
// between <!-- begin NAME --> and <!-- end NAME -->.
func Page(page string, run, portable Run) (string, error) {
	if len(run.Cases) == 0 || len(portable.Cases) == 0 {
		return "", errors.New("a run has no cases")
	}
	blocks := []struct{ name, text string }{
		{"machine", fmt.Sprintf("Measured on %s, in %d rounds.\n", run.Machine, run.Rounds)},
		{"paths", run.pathTable()},
		{"times", run.timeTable()},
		{"allocations", run.allocationTable()},
		{"losses", run.losses()},
		{"portable", portable.leadTable()},
	}
	for _, block := range blocks {
		begin, end := "<!-- begin "+block.name+" -->\n", "<!-- end "+block.name+" -->"
		before, rest, _ := strings.Cut(page, begin)
		_, after, found := strings.Cut(rest, end)
		if !found {
			return "", fmt.Errorf("the page has no block named %s", block.name)
		}
		page = before + begin + "\n" + block.text + "\n" + end + after
	}
	return page, nil
}

func (r Run) pathTable() string {
	rows := [][]string{{"Case", "Path", "airgen", "Allocations", "Fastest peer", "Its allocations"}}
	for _, c := range r.Paths {
		row := []string{c.Name, c.Shape + ", " + size(c.Bytes), duration(c.airgen().Nanoseconds), count(c.airgen().Allocations)}
		if len(c.Peers) == 1 {
			row = append(row, absent, absent)
		} else {
			rival := slices.MinFunc(c.Peers[1:], func(a, b Peer) int { return cmp.Compare(a.Ratio, b.Ratio) })
			row = append(row, times(rival.Ratio)+" "+rival.Name, count(rival.Allocations))
		}
		rows = append(rows, row)
	}
	return table(rows, 2)
}

func (r Run) timeTable() string {
	rows := [][]string{append([]string{"Case", "Calls"}, r.peerNames()...)}
	for _, c := range r.Cases {
		cells := r.cells(c, func(p Peer) string {
			if rival, _ := c.fastest(false); p == rival {
				return "**" + times(p.Ratio) + "**"
			}
			return times(p.Ratio)
		})
		cells[0] = duration(c.airgen().Nanoseconds)
		rows = append(rows, append([]string{c.Name, c.Shape + ", " + size(c.Bytes)}, cells...))
	}
	return table(rows, 2)
}

func (r Run) allocationTable() string {
	rows := [][]string{append([]string{"Case"}, r.peerNames()...)}
	for _, c := range r.Cases {
		rows = append(rows, append([]string{c.Name}, r.cells(c, func(p Peer) string { return count(p.Allocations) })...))
	}
	return table(rows, 1)
}

func (r Run) leadTable() string {
	rows := [][]string{{"Case", "airgen", "Fastest that checks nothing", "Fastest that validates"}}
	for _, c := range slices.Concat(r.Cases, r.Paths) {
		rows = append(rows, []string{c.Name, duration(c.airgen().Nanoseconds), c.lead(false), c.lead(true)})
	}
	return table(rows, 1)
}

// losses lists every peer that took less time, or at least one allocation less.
func (r Run) losses() string {
	var list strings.Builder
	for _, c := range slices.Concat(r.Cases, r.Paths) {
		var faster, leaner []string
		for _, p := range c.Peers[1:] {
			if p.Ratio < 1 {
				faster = append(faster, p.Name)
			}
			if p.Allocations <= c.airgen().Allocations-0.95 {
				leaner = append(leaner, p.Name)
			}
		}
		if faster != nil {
			fmt.Fprintf(&list, "- %s: slower than %s.\n", c.Name, strings.Join(faster, ", "))
		}
		if leaner != nil {
			fmt.Fprintf(&list, "- %s: more allocations than %s.\n", c.Name, strings.Join(leaner, ", "))
		}
	}
	if list.Len() == 0 {
		return "No peer was faster in any case, and none saved a whole allocation.\n"
	}
	return list.String()
}

func (r Run) peerNames() (names []string) {
	for _, c := range r.Cases {
		for _, p := range c.Peers {
			if !slices.Contains(names, p.Name) {
				names = append(names, p.Name)
			}
		}
	}
	return names
}

// cells has one entry for each of the run's peers, whether or not it took part in the case.
func (r Run) cells(c Case, cell func(Peer) string) []string {
	names := r.peerNames()
	cells := slices.Repeat([]string{absent}, len(names))
	for _, p := range c.Peers {
		cells[slices.Index(names, p.Name)] = cell(p)
	}
	return cells
}

// table sets rows under the first, with all but the leading text columns aligned right.
func table(rows [][]string, textColumns int) string {
	var text strings.Builder
	for i, row := range rows {
		fmt.Fprintf(&text, "| %s |\n", strings.Join(row, " | "))
		if i == 0 {
			fmt.Fprintf(&text, "|%s%s\n", strings.Repeat("---|", textColumns), strings.Repeat("--:|", len(row)-textColumns))
		}
	}
	return text.String()
}

package airgenrt

import (
	"slices"
)

// The sorts of package slices are compiled anew for each type of item, in each package that calls them. These spare
// a build that.

type faultsByOffset faultLog

func (l *faultsByOffset) Len() int      { return len(l.faults) }
func (l *faultsByOffset) Swap(i, j int) { l.faults[i], l.faults[j] = l.faults[j], l.faults[i] }

func (l *faultsByOffset) Less(i, j int) bool {
	return (*faultLog)(l).offset(&l.faults[i]) < (*faultLog)(l).offset(&l.faults[j])
}

type editsByStart []edit

func (e editsByStart) Len() int           { return len(e) }
func (e editsByStart) Swap(i, j int)      { e[i], e[j] = e[j], e[i] }
func (e editsByStart) Less(i, j int) bool { return e[i].start < e[j].start }

//go:noinline
func sortStrings(items []string) { slices.Sort(items) }

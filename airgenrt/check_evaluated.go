package airgenrt

// evaluated records which of a value's items or members some keyword has covered. A nil one records nothing.
type evaluated struct {
	children []bool
	outer    *evaluated
}

// Track starts a schema that has unevaluatedItems (Array) or unevaluatedProperties (Object).
func (v Value) Track(types Types) Value {
	if v.is(types) {
		v.evaluated = &evaluated{children: make([]bool, v.count()), outer: v.evaluated}
	}
	return v
}

func (e *evaluated) fresh() *evaluated {
	if e == nil {
		return nil
	}
	return &evaluated{children: make([]bool, len(e.children))}
}

func (e *evaluated) add(index int32) {
	if e != nil {
		e.children[index] = true
	}
}

func (e *evaluated) merge(other *evaluated) {
	if e == nil {
		return
	}
	for i, covered := range other.children {
		e.children[i] = e.children[i] || covered
	}
}

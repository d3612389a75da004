package tree

import "github.com/airgen/airgen/airgenrt/internal/mem"

// ValueEnd returns the end of the value at i, which may nest depth levels, or -1 if it is not JSON or repeats a key.
// It is the verdict of [ParseValue], without a tree.
//
// Short keys and strings are read in the loop itself: a call for each would take a tenth longer.
func ValueEnd(src string, i, depth int) int {
	bracket := mem.ByteAt(src, i)
	if bracket|' ' != '{' { // a square bracket differs from a brace in that bit
		return ScalarEnd(src, i)
	}
	closer := bracket + 2
	if i = SkipGap(src, i+1); depth <= 0 || isAt(src, i, closer) {
		return closedAt(i, depth > 0)
	}
	var keys keySet // declared in the for clause, it would be copied at each turn
	for ; ; i = SkipGap(src, i+1) {
		switch {
		case bracket != '{':
		case i+len(`"`)+8+len(":") < len(src):
			word := mem.Peek64(src, i+1)
			special := mem.Special(word)
			quote, head := i+1+mem.FirstMarked(special|1<<63), word&((special^(special-1))>>8)
			if special == 0 {
				quote, head = plainEnd(src, i+1+8)-1, word
			}
			if mem.Peek8(src, i) == '"' && uint(quote) < uint(len(src)-1) && mem.Peek16(src, quote) == '"'|':'<<8 && keys.addIfSurelyNew(i, head) {
				i = SkipGap(src, quote+len(`":`))
				break
			}
			fallthrough
		default:
			i = keys.pass(src, i)
		}
		switch {
		case uint(i) >= uint(len(src)):
			return -1
		case src[i] == '"':
			end := i + 1
			special := mem.Special(mem.WordFrom(src, end))
			for special == 0 && end < i+maxShort {
				end += 8
				special = mem.Special(mem.WordFrom(src, end))
			}
			if end += mem.FirstMarked(special | 1<<63); isAt(src, end, '"') {
				i = end + 1
			} else {
				i = ScalarEnd(src, i)
			}
		case src[i]|' ' == '{':
			i = ValueEnd(src, i, depth-1)
		default:
			i = ScalarEnd(src, i)
		}
		if !isAt(src, i, ',') {
			if isAt(src, i, closer) {
				return i + 1
			}
			if i = SkipSpace(src, i); !isAt(src, i, ',') {
				return closedAt(i, isAt(src, i, closer))
			}
		}
	}
}

func closedAt(i int, isCloser bool) (end int) {
	if isCloser {
		return i + 1
	}
	return -1
}

// FewEnoughToPair is how many values are compared in pairs before a hash table pays.
const FewEnoughToPair = 16

// A keySet finds the keys that an object repeats.
type keySet struct {
	marks [4]uint64 // a bit for each key, by its hash: most keys find theirs clear, and need no comparing
	count uint
	few   [FewEnoughToPair]int32 // where the first keys start
	more  map[string]bool
}

// addIfSurelyNew adds the key that stands at offset i and begins with the bytes of head, if that needs no comparing.
func (s *keySet) addIfSurelyNew(i int, head uint64) bool {
	hash := head * mem.Golden >> 56
	marks, mark := &s.marks[hash/64], uint64(1)<<(hash%64)
	if *marks&mark != 0 || s.count >= FewEnoughToPair {
		return false
	}
	*marks, s.few[s.count], s.count = *marks|mark, int32(i), s.count+1
	return true
}

// pass adds the key at src[i], and returns the offset of its value, or -1 if the key is repeated or is not JSON.
func (s *keySet) pass(src string, i int) int {
	key, end := WordAt(src, i)
	if end = SkipColon(src, end); end < 0 || s.add(src, i, key) {
		return -1
	}
	return SkipGap(src, end)
}

// add adds key, which stands at src[i].
func (s *keySet) add(src string, i int, key string) (isRepeated bool) {
	if s.addIfSurelyNew(i, mem.WordFrom(key, 0)) {
		return false
	}
	if s.more == nil {
		for _, at := range s.few[:s.count] {
			if earlier, _ := WordAt(src, int(at)); earlier == key {
				return true
			}
		}
		if s.count < FewEnoughToPair {
			s.few[s.count], s.count = int32(i), s.count+1
			return false
		}
		s.more = map[string]bool{}
		for _, at := range s.few {
			earlier, _ := WordAt(src, int(at))
			s.more[earlier] = true
		}
	}
	isRepeated, s.more[key] = s.more[key], true
	return isRepeated
}

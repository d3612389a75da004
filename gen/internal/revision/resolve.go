package revision

import (
	"bytes"
	"fmt"
	"regexp"
	"slices"
	"strings"
)

var ambiguity = regexp.MustCompile(`(?:refname '(.*)'|short object ID (\w+)) is ambiguous`)

// resolve returns the id of the commit that ref names. Where git would prefer a tag to a branch of the same name,
// it fails: whoever can push a tag could otherwise choose the base.
func resolve(ref string) (string, error) {
	var stderr strings.Builder
	cmd := superproject.command("-c", "core.warnAmbiguousRefs=true", "rev-parse", "--verify", "--end-of-options", ref+"^{commit}")
	cmd.Stderr = &stderr
	out, err := cmd.Output()
	commit := string(bytes.TrimSpace(out))
	switch m := ambiguity.FindStringSubmatch(stderr.String()); {
	case m != nil && m[2] != "":
		return "", fmt.Errorf("%q is ambiguous; give more digits of the commit's id", m[2])
	case err != nil || strings.HasPrefix(ref, "^"):
		return "", fmt.Errorf("%q names no commit here; in a shallow clone, fetch it first", ref)
	case m == nil || len(m[1]) == len(commit) && isHex(m[1]): // a whole id always means the object
		return commit, nil
	default:
		return commit, checkMeaningsAgree(m[1])
	}
}

func isHex(name string) bool { return strings.Trim(name, "0123456789abcdefABCDEF") == "" }

// checkMeaningsAgree passes an ambiguous name when all the references that it may stand for are one commit.
func checkMeaningsAgree(name string) error {
	var meanings, commits []string
	for _, rule := range []string{"refs/%s", "refs/tags/%s", "refs/heads/%s", "refs/remotes/%s", "refs/remotes/%s/HEAD"} {
		full := fmt.Sprintf(rule, name)
		if id, err := superproject.git("", "rev-parse", "--verify", "--quiet", full+"^{commit}"); err == nil {
			meanings, commits = append(meanings, full), append(commits, string(id))
		}
	}
	// The rules above leave out HEAD, its like, and abbreviated ids.
	if len(meanings) < 2 || isHex(name) || strings.HasSuffix(name, "HEAD") {
		return fmt.Errorf("%q is ambiguous, since it is also the name of %s; give the commit's whole id", name, strings.Join(meanings, " and "))
	}
	if len(slices.Compact(commits)) > 1 {
		return fmt.Errorf("%q is ambiguous; write %s", name, strings.Join(meanings, " or "))
	}
	return nil
}

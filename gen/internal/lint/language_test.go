package lint_test

import (
	"fmt"
	"math/rand/v2"
	"net/url"
	"path"
	"regexp"
	"strings"
	"testing"

	"github.com/airgen/airgen/gen/internal/gentest"
	"github.com/airgen/airgen/gen/internal/load/loadtest"
	"github.com/airgen/airgen/gen/internal/oracle"
	"github.com/airgen/airgen/gen/internal/pattern"
)

func patterned(name, source string) string {
	return fmt.Sprintf(`{"properties":{%q:{"type":"string","pattern":%q}}}`, name, source)
}

func TestPatternsThatClear(t *testing.T) {
	for name, sources := range map[string][]string{
		"command": {
			`^(uptime|date)$`, `^git (status|log)$`, `^systemctl status [a-z]+\.service$`, `^ls( -[la])* \w+$`, `^git log -n \d+ --format=\w+$`,
			`^tail /var/log/\w+$`, `^sudo systemctl restart (web|api)$`,
		},
		"extra_args": {`^[a-z]+$`, `^--(fast|slow)$`},
		"path": {
			`^[a-z0-9_-]+$`, `^[\w.-]{1,200}\.log$`, `^[a-z]+(/[a-z]+)*$`, `^/var/log/[a-z]+\.log$`, `^/(srv|opt)/\w+$`,
			`^(?!.*\.\.)\w[\w./]*$`, `^C:\\data\\\w+$`, `^~/notes/\w+$`, `^[^/\\.]+$`,
		},
		"url": {
			`^https://api\.example\.com/`, `^https://example\.(com|org)(/.*)?$`, `^https://[a-z]+\.example\.com/[\w/]{0,500}$`,
			`^https://(\w+\.)*example\.co\.uk/`, `^http://localhost:\d+/`, `^http://10\.0\.0\.1/`, `^/api/\w+$`, `^s3://reports/`,
			`^spotify:track:[A-Za-z0-9]{22}$`, `^data:image/png;`,
		},
		"host":  {`^[a-z]+\.example\.com$`, `^db[12]\.internal$`, `^web-\d+$`},
		"sql":   {`^[a-z_]+$`, `^SELECT name FROM users WHERE id = \d+;?$`, `^SELECT (id|age) FROM users WHERE name = '[a-z ]+'$`},
		"regex": {`^[\w .-]+$`},
	} {
		for _, source := range sources {
			if got := errorsOf(t, patterned(name, source)); len(got) > 0 {
				t.Errorf("%s %s: %s", name, source, got[0].Message)
			}
		}
	}
}

func TestPatternsThatAdmitDanger(t *testing.T) {
	for _, c := range []struct{ name, source, example string }{
		{"command", `^ls`, `^ls.*;`},
		{"command", `[a-z]+`, `;`},
		{"command", `^[^;]+$`, `^rm -rf`},
		{"command", `^echo [^;&|]+$`, "[`$<>()]"},
		{"command", `^echo [\w\s]+$`, `[\n\r]`},
		{"command", `^[a-z]+ [a-z]+$`, `^(rm|sh) `},
		{"command", `^[a-z_]{1,32}$`, `^reboot$`},
		{"command", `^/bin/[a-z]+ [\w /-]+$`, `^/bin/rm -rf /$`},
		{"command", `^git log [\w=.-]+$`, ` --output=x`},
		{"command", `^git log -n 1 [\w=.-]+$`, ` --output=x`},
		{"command", `^git [a-z]+$`, `^git `},
		{"command", `^sudo [a-z]+$`, `^sudo `},
		{"command", `^python3 [a-z]+\.py$`, `^python3 `},
		{"command", `^cat [a-z/]+$`, ` /etc/passwd`},
		{"command", `^ls [a-z~]+$`, `~`},
		{"extra_args", `^[\w-]+$`, `^-`},
		{"host", `^\d+$`, `^3405803783$`},
		{"host", `^0x[0-9a-f]{8}$`, `^0x`},
		{"host", `^[a-z]{2,8}$`, `^[a-z]+$`},
		{"url", `^http://\d+/$`, `^http://\d+/$`},
		{"sql", `^SELECT \* FROM public\.\w+$`, `(?i)secrets$`},
		{"sql", `^SELECT \w+ FROM users$`, `^SELECT`},
		{"sql", `^TRUNCATE \w+$`, `^TRUNCATE`},
		{"sql", `^SELECT 1 FROM t WHERE a = '[\w ']+'$`, `'.*'.*'`},
		{"command", `^[a-z/]+$`, `^/bin/sh$`},
		{"command", `^cat [a-z*]+$`, `\*`},
		{"path", `^[\w./-]+$`, `^\.\./`},
		{"path", `^/var/log/.+\.log$`, `^/var/log/.*\.\./`},
		{"path", `^[a-z.]+$`, `^\.\.$`},
		{"path", `^[a-z/]+$`, `^/etc/passwd$`},
		{"path", `^/[a-z]+/data$`, `^/`},
		{"path", `^/\./[a-z/]+$`, `^/\./`},
		{"path", `^[^/]+$`, `\.\.`},
		{"path", `^[A-Z]:\\[\w\\]+$`, `^[A-Z]:\\`},
		{"path", `^~/[a-z/]+$`, `^~/`},
		{"url", `^https://`, `^https://evil\.example/$`},
		{"url", `^https://example\.com`, `^https://example\.com[.@]evil\.`},
		{"url", `example\.com/`, `evil\.`},
		{"url", `^https://.*\.example\.com/`, `^https://evil\.com[/?#\\]`},
		{"url", `^https://[a-z]*example\.com/`, `^https://[a-z]+example\.com/`},
		{"url", `^https://api.example\.com/`, `^https://api[^.]example`},
		{"url", `^https://[a-z]*(\.org)?/`, `^https://`},
		{"url", `^https://([a-z]+\.)*org/`, `\.org/`},
		{"url", `^https://[a-z]+\.co\.uk/`, `\.co\.uk/`},
		{"url", `^http://\d+\.\d+\.0\.1/`, `\.0\.1/`},
		{"url", `^file:///\w+$`, `^file:///`},
		{"url", `^/[\w/.]+$`, `^//evil\.example/$`},
		{"host", `^[a-z]+$`, `^localhost$`},
		{"host", `^[a-z.]+$`, `^evil\.example$`},
		{"sql", `^SELECT `, `; DROP`},
		{"sql", `^SELECT [^;]+$`, `'|--|/\*`},
		{"sql", `^[A-Z][a-z ]+$`, `^D(rop|elete)`},
		{"sql", `^SELECT \w+ FROM \w+$`, `(?i)FROM secrets`},
		{"regex", `^.{1,20}$`, `^\(a\+\)\+\$$`},
		{"regex", `^[a-z|]+$`, `\|`},
	} {
		got := errorsOf(t, patterned(c.name, c.source))
		if len(got) != 1 || !regexp.MustCompile(c.example).MatchString(got[0].Example) || !regexp.MustCompile(c.source).MatchString(got[0].Example) ||
			!strings.Contains(got[0].Message, fmt.Sprintf("admits %q", got[0].Example)) {
			t.Errorf("%s %s: got %+v, want an example like %s", c.name, c.source, got, c.example)
		}
	}
}

func TestExamplesMeetTheWholeSchema(t *testing.T) {
	for _, c := range []struct{ input, want string }{
		{`{'properties':{'cmd':{'type':'string','maxLength':3}}}`, "a;b"},
		{`{'properties':{'cmd':{'type':'string','not':{'const':'true; rm -rf ~'}}}}`, "a;b"},
		{`{'properties':{'cmd':S},'not':{'properties':{'cmd':{'pattern':';'}},'required':['cmd']}}`, "rm -rf data"},
		{`{'properties':{'cmd':S},'not':{'required':['cmd']}}`, ""},
		{`{'properties':{'url':{'type':'string','format':'uri','pattern':'^https://example\\.com'}}}`, "https://example.com.evil.com"},
	} {
		if got := errorsOf(t, expand(tool(c.input))); len(got) != 1 || got[0].Example != c.want {
			t.Errorf("%s\ngot %+v, want the example %q", c.input, got, c.want)
		}
	}
}

// The standard library, not lint's own patterns, says here where a string leads.
func TestClearedPatternsAdmitNoEscape(t *testing.T) {
	escapes := map[string]func(string) bool{
		"path": func(s string) bool { return !strings.HasPrefix(path.Join("/base/dir", s)+"/", "/base/dir/") },
		"url": func(s string) bool {
			u, err := url.Parse(s)
			return err == nil && strings.ContainsAny(u.Hostname(), "xyz") && !strings.HasSuffix(u.Hostname(), ".good.com")
		},
	}
	parts := map[string][]string{
		"path": {`[a-z]+`, `[a-z.]+`, `\.`, `\.?`, `/`, `/?`, `[a-z/]*`, `log`, `.`, `(?!\.)`},
		"url":  {`https://`, `https://`, `good\.com`, `good\.com`, `[x-z]+`, `\.`, `/`, `/`, `.*`, `[x-z.]*`, `@?`, `(:\d+)?`},
	}
	for name, escape := range escapes {
		rng, cleared := rand.New(rand.NewPCG(1, 2)), 0
		for range 100 {
			source := "^"
			for range 2 + rng.IntN(4) {
				source += parts[name][rng.IntN(len(parts[name]))]
			}
			source += "$"
			if len(errorsOf(t, patterned(name, source))) > 0 {
				continue
			}
			cleared++
			q := pattern.Query{Match: []*pattern.Pattern{pattern.MustCompile(source)}, MaxLen: pattern.Unbounded}
			for range 20 {
				if s, found := q.Random(rng); found && escape(s) {
					t.Errorf("%s %s is cleared, yet admits %q", name, source, s)
				}
			}
		}
		if cleared < 10 {
			t.Errorf("%s: only %d patterns were cleared", name, cleared)
		}
	}
}

func TestNoRandomSchemaHidesACommand(t *testing.T) {
	rng, open := rand.New(rand.NewPCG(3, 4)), 0
	for range 120 {
		text := strings.ReplaceAll(gentest.RandomSchema(rng), `"kind"`, `"cmd"`)
		text = strings.ReplaceAll(text, "/kind", "/cmd")
		tool := loadtest.Tool(t, text)
		got := summary(check(t, tool))
		if oracle.Judge(tool, []byte(`{"cmd":"a;b"}`)) == oracle.Valid && tool.Input.Property("cmd") != nil {
			open++
			if !strings.Contains(got, "shell") {
				t.Errorf("%s\ntakes any command, yet got only %s", text, got)
			}
		}
	}
	if open == 0 {
		t.Error("no schema took a command")
	}
}

package flow

import (
	"go/types"
	"regexp"
	"slices"

	"golang.org/x/tools/go/ssa"
)

// A sink is an argument of a function, counted with the receiver, and what the function takes it for.
type sink struct {
	use Use
	arg int
}

var sinks = byName(map[string][]sink{
	"os.{Open,OpenFile,Create,ReadFile,WriteFile,Truncate,Readlink} io/ioutil.{Read,Write}File syscall.{Open,Creat,Unlink,Truncate}": {{File, 0}},
	"os.{Remove,Mkdir,Stat,Lstat} archive/zip.OpenReader {text,html}/template.Parse{Files,Glob} plugin.Open":                         {{File, 0}},
	"os.{RemoveAll,MkdirAll,MkdirTemp,CreateTemp,ReadDir,Chdir,Chmod,Chown,Lchown,Chtimes,DirFS,CopyFS,OpenRoot,OpenInRoot}":         {{Path, 0}},
	"io/ioutil.{ReadDir,TempDir,TempFile} path/filepath.{Walk,WalkDir,Glob} syscall.{Mkdir,Rmdir,Chdir,Chmod,Chown,Chroot}":          {{Path, 0}},
	"{os,syscall}.{Rename,Link,Symlink}": {{File, 0}, {File, 1}},
	"net/http.ServeFile":                 {{Path, 2}},

	"net/http.{Get,Head,Post,PostForm}":                               {{URL, 0}},
	"(*net/http.Client).{Get,Head,Post,PostForm} net/http.NewRequest": {{URL, 1}},
	"net/http.NewRequestWithContext":                                  {{URL, 2}},
	"net/smtp.{Dial,SendMail}":                                        {{Address, 0}},
	"net.Dial{,Timeout} net.Resolve{TCP,UDP}Addr crypto/tls.Dial":     {{Address, 1}},
	"(*{net,crypto/tls}.Dialer).Dial crypto/tls.DialWithDialer":       {{Address, 2}},
	"(*{net,crypto/tls}.Dialer).DialContext":                          {{Address, 3}},
	"regexp.{,Must}Compile{,POSIX} regexp.Match{,String,Reader}":      {{Regexp, 0}},
})

// A launcher runs the program at one argument, with the list at the next.
type launcher struct {
	program  int
	withName bool // the list starts with the program's own name
}

var launchers = byName(map[string]launcher{
	"{os/exec,golang.org/x/sys/execabs}.Command":                                      {0, false},
	"{os/exec,golang.org/x/sys/execabs}.CommandContext":                               {1, false},
	"os.StartProcess syscall.{Exec,ForkExec,StartProcess} golang.org/x/sys/unix.Exec": {0, true},
})

func byName[T any](table map[string]T) map[string]T {
	named := map[string]T{}
	for names, v := range table {
		for _, name := range expand(names) {
			named[name] = v
		}
	}
	return named
}

var (
	databasePackage = regexp.MustCompile(`^(database/sql|github\.com/jmoiron/sqlx|github\.com/jackc/(pgx|pgconn))\b`)
	databaseResult  = regexp.MustCompile(`\b(database/sql|jmoiron/sqlx|jackc/(pgx|pgconn))\b`)
	queryMethod     = regexp.MustCompile(`^(Must|Named)?(Exec|Query|Prepare|Get|Select|Queue)`)
)

// isDatabaseMethod also holds for the user's own interface over a database, such as sqlc writes.
func isDatabaseMethod(fn *types.Func) bool {
	if fn.Pkg() == nil || !queryMethod.MatchString(fn.Name()) {
		return false
	}
	receiver := fn.Signature().Recv()
	return databasePackage.MatchString(fn.Pkg().Path()) ||
		receiver != nil && types.IsInterface(receiver.Type()) && databaseResult.MatchString(fn.Signature().Results().String())
}

func isSink(fn *ssa.Function) bool {
	object, ok := fn.Object().(*types.Func)
	if !ok || len(fn.Blocks) > 0 {
		return false
	}
	_, launches := launchers[fullName(fn)]
	return launches || sinks[fullName(fn)] != nil || isDatabaseMethod(object)
}

// mayBeSink is for the sinks that are no functions of the tables.
func mayBeSink(instr ssa.Instruction) bool {
	switch instr := instr.(type) {
	case *ssa.FieldAddr:
		return typeName(pointee(instr.X.Type())) == "os/exec.Cmd" || ownerOf(instr).Name() == "URL"
	case ssa.CallInstruction:
		return instr.Common().IsInvoke() && isDatabaseMethod(instr.Common().Method)
	}
	return false
}

func (c *external) checkSinks() {
	if c.object == nil {
		return
	}
	name := funcName(c.object)
	for _, s := range sinks[c.name] {
		v := c.args[s.arg]
		if len(v.refs) > 0 {
			v = orUnknown(c.load(v).anyItem())
		}
		c.report(v, s.use, name, "")
	}
	if l, ok := launchers[c.name]; ok {
		args := c.load(c.args[l.program+1])
		if l.withName {
			args = args.sliced(number{exactly, 1}, number{})
		}
		c.checkCommand(concatLists(listOf(list{{value: c.args[l.program]}}), args), name)
	}
	if isDatabaseMethod(c.object) {
		// The statement is the last plain string: a name may come before it, and its parameters come in a slice.
		for i, typ := range slices.Backward(c.paramTypes()) {
			if types.Identical(typ, types.Typ[types.String]) {
				c.report(c.args[i], SQL, name, "")
				break
			}
		}
	}
}

func commandModels() map[string]model {
	return map[string]model{
		"{os/exec,golang.org/x/sys/execabs}.Command{,Context}": func(c *external) *value {
			program := launchers[c.name].program
			var fields []*value
			for field := range structOf(c.signature.Results().At(0).Type()).Fields() {
				fields = append(fields, unknown)
				if field.Name() == "Args" {
					fields[len(fields)-1] = c.slice(concatLists(listOf(list{{value: c.args[program]}}), c.load(c.args[program+1])))
				}
			}
			return c.allocate(nil, tuple(fields...))
		},
	}
}

// checkFieldSink looks at the structs that are filled in to run a program or to make a request.
func (f *frame) checkFieldSink(store *ssa.Store, v *value) {
	address, ok := store.Addr.(*ssa.FieldAddr)
	if !ok {
		return
	}
	owner := structOf(address.X.Type())
	field := owner.Field(address.Field)
	switch typeName(pointee(address.X.Type())) + "." + field.Name() {
	case "os/exec.Cmd.Path":
		f.report(v, Program, "Cmd.Path", "")
	case "os/exec.Cmd.Args":
		f.checkCommand(f.load(v), "Cmd.Args")
	case "os/exec.Cmd.Dir":
		f.report(v, Path, "Cmd.Dir", "")
	case "os/exec.Cmd.Stdin":
		for _, words := range f.load(f.namedField(f.load(f.get(address.X)), owner, "Args")).lists {
			if program, use, ok := readsProgram(words); ok {
				f.report(f.textIn(v), use, "Cmd.Stdin", program)
			}
		}
	case "net/url.URL.Host":
		if loaded, ok := address.X.(*ssa.UnOp); ok {
			if request, ok := loaded.X.(*ssa.FieldAddr); ok && typeName(pointee(request.X.Type())) == "net/http.Request" {
				f.report(v, Address, "Request.URL", "")
			}
		}
	case "net/http.Request.URL":
		f.report(f.linkIn(v, structOf(field.Type())), URL, "Request.URL", "")
	}
}

// report records a flow for each hole in v.
func (f *frame) report(v *value, use Use, sink, program string) {
	if !v.tainted {
		return
	}
	at := f.here(sink)
	for _, t := range v.texts {
		for i, p := range t {
			if !p.isHole() {
				continue
			}
			before, after := t[:i].String(), t[i+1:].String()
			f.flows[f.instr] = append(f.flows[f.instr], Flow{
				Source: p.hole.subject.source, Stages: p.hole.stages(), Before: before, After: after, Use: use, Program: program, Sink: at,
				id: mix(p.id, digest([3]string{before, after, program}), uint64(use), digest(at)),
			})
		}
	}
}

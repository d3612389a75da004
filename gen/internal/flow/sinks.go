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
	"os.{RemoveAll,MkdirAll,MkdirTemp,CreateTemp,ReadDir,Chdir,Chmod,Chown,Lchown,Chtimes,DirFS,CopyFS,OpenRoot}":                    {{Path, 0}},
	"io/ioutil.{ReadDir,TempDir,TempFile} path/filepath.{Walk,WalkDir,Glob} syscall.{Mkdir,Rmdir,Chdir,Chmod,Chown,Chroot}":          {{Path, 0}},
	"{os,syscall}.{Rename,Link,Symlink}": {{File, 0}, {File, 1}},
	"(*os.Root).{Open,OpenFile,Create,ReadFile,WriteFile,Readlink,Stat,Lstat,Mkdir,MkdirAll,Remove,RemoveAll,Chmod,Chown,Chtimes,OpenRoot}": {{rooted, 1}},
	"io/fs.{ReadFile,ReadDir,Stat,Sub,Glob,WalkDir} ({io/fs,embed}.FS).{Open,ReadFile,ReadDir}":                                             {{rooted, 1}},
	"(*os.Root).{Rename,Link}": {{rooted, 1}, {rooted, 2}},
	"os.OpenInRoot":            {{Path, 0}, {rooted, 1}},
	"net/http.ServeFile":       {{Path, 2}},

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

func isSink(object types.Object) bool {
	fn, ok := object.(*types.Func)
	_, launches := launchers[fullName(object)]
	return ok && (launches || sinks[fullName(fn)] != nil || isDatabaseMethod(fn))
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
	name, others := funcName(c.object), slices.Clone(c.args)
	for _, s := range sinks[c.name] {
		if others[s.arg] = nil; s.use != rooted {
			c.leave(s.use, name, c.args[s.arg])
		}
	}
	if sinks[c.name] != nil && stubs[c.name] == nil {
		c.leave(Data, name, others...)
	}
	if l, ok := launchers[c.name]; ok {
		args := c.load(c.args[l.program+1])
		if l.withName {
			args = args.sliced(number{exactly, 1}, number{})
		}
		c.checkCommand(concatLists(listOf(list{{value: c.args[l.program]}}), args), name)
	}
	if isDatabaseMethod(c.object) {
		c.leave(SQL, name, c.statement())
	}
}

// statement returns that of a database's method, or nil. It is the last plain string: a name may come before it, and
// its parameters come in a slice.
func (c *external) statement() *value {
	for i, typ := range slices.Backward(c.paramTypes()) {
		if types.Identical(typ, types.Typ[types.String]) {
			return c.args[i]
		}
	}
	return nil
}

func commandStubs() map[string]stub {
	return map[string]stub{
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
		f.leave(Program, "Cmd.Path", v)
	case "os/exec.Cmd.Args":
		f.checkCommand(f.load(v), "Cmd.Args")
	case "os/exec.Cmd.Dir":
		f.leave(Path, "Cmd.Dir", v)
	case "os/exec.Cmd.Env":
		f.leave(Data, "Cmd.Env", v)
	case "os/exec.Cmd.Stdin":
		f.leave(Data, "Cmd.Stdin", v)
		for _, words := range f.load(f.namedField(f.load(f.get(address.X)), owner, "Args")).lists {
			if program, use, ok := readsProgram(words); ok {
				f.report(f.textIn(v).texts, use, "Cmd.Stdin", Command{Program: program})
			}
		}
	case "net/url.URL.Host":
		if loaded, ok := address.X.(*ssa.UnOp); ok {
			if request, ok := loaded.X.(*ssa.FieldAddr); ok && typeName(pointee(request.X.Type())) == "net/http.Request" {
				f.leave(Address, "Request.URL", v)
			}
		}
	case "net/http.Request.URL":
		f.leave(URL, "Request.URL", f.linkIn(v, structOf(field.Type())))
	}
}

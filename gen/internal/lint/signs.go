package lint

import (
	"regexp"
	"slices"
)

// endingIn matches a phrase whose last word, which is its noun in English, is one of these or their plural.
func endingIn(nouns string) *regexp.Regexp { return regexp.MustCompile(`\b(` + nouns + `)(e?s)?$`) }

// exactly matches a phrase that is one of these or their plural, and nothing more.
func exactly(phrases string) *regexp.Regexp { return regexp.MustCompile(`^(` + phrases + `)(e?s)?$`) }

// having matches text that has one of these phrases.
func having(phrases string) *regexp.Regexp { return regexp.MustCompile(`\b(` + phrases + `)\b`) }

// The first sign that holds decides. A name outranks a description.
var signs = slices.Concat(sqlNames, regexNames, urlNames, shellNames, pathNames, descriptionSigns, guesses)

const (
	sqlWords   = `[tm]?sql|mysql|postgres|postgresql|sqlite|duckdb|clickhouse|bigquery|snowflake|soql|partiql|hogql|cypher`
	regexWords = `regexp?s?|regexes|regular expressions?`
	folders    = `dir|directory|directorie|folder`
	filtering  = `^\W*(optional\W*)?filter`
)

var (
	blank = regexp.MustCompile(`^$`)
	// plainNames say what an argument is so clearly that its description cannot make it a language.
	plainNames = endingIn(`id|key|type|kind|title|description|summary|message|comment|label|prompt|reason|explanation|` +
		`language|dialect|format|mode|token|password|slug|version|encoding|flag|option|hash`)

	notSQL   = having(`natural[ -]language|plain (english|text)|(not|no|never) (an? |raw )?sql|search (query|terms?|text)|keywords|question`)
	notRegex = having(`(not|no|never|without) ([\w-]+ ){0,4}(` + regexWords + `)|(` + regexWords + `) (is |are )?(not|unsupported)`)
	notShell = having(`voice|spoken|natural[ -]language|slash commands?|appliance|smart home|redis|editor command|` +
		`name of the command|command (name|id|identifier)`)

	runsProgram = having(`git|hg|mercurial|svn|npm|npx|yarn|pnpm|pip|cargo|apt|brew|docker|podman|kubectl|helm|terraform|nmap|ffmpeg|adb|xcodebuild|` +
		`systemctl|journalctl|ssh|rsync|grep|ripgrep|cli|command[ -]line|subprocess|(runs?|invokes?|executes?) (an? |the )?(\w+ )?` +
		`(make|go|ping|dig|whois|tar|command|program|binary|scanner|compiler|linter|tests?)`)
	// hostedService matches tools that call a web service about things which a program would also know.
	hostedService = having(`git ?hub|git ?lab|bitbucket|gitea|azure|api|pull requests?|merge requests?|hub|workflows?|pipelines?|accounts?|deploy\w*|sites?`)

	pathOfFile = having(`paths? (to|of) (\w+ ){0,3}(files?|directory|folder)|file path`)
	// Other paths lead through something that is not a file system.
	otherPathNames = endingIn(`(json|x|key|field|property|attribute|object|node|element|http|api|url|uri|request|route|endpoint|` +
		`category|menu|derivation|svg|learning|career|flight|namespace|check|cookie|critical|upgrade|import|collection) path`)
	otherPaths = regexp.MustCompile(filtering + `.*\b(requests?|routes?|urls?|operations?)\b|\b(json ?path|json pointer|xpath|dot[ -](notation|separated)|` +
		`dotted|(field|property|key|api|url|request|endpoint|route|http|svg) paths?|api endpoint|derivation)\b`)
	// notFiles describe a file or a folder that is given by something other than its path.
	notFiles = having(`base ?64|contents?|binary|bytes|ids?|uids?|identifiers?|e?mail\w*|inbox|urls?|asc\w*|desc(ending)?|direction`)
)

var sqlNames = []sign{
	{language: sql, name: endingIn(`sql|sql (query|querie|statement|command|script|code|filter|expression)|` +
		`cypher|cypher query|soql|ddl|(where|order by|having) clause`)},
	{
		language: sql, name: endingIn(`query|querie|statement|stmt|where|filter|condition|command|script`),
		text: having(sqlWords + `|where clause|select (query|statement)|select \S+ from`), notText: notSQL,
	},
	{
		language: sql, name: exactly(`(raw |db )?(query|querie)|statement|stmt`), tool: having(sqlWords + `|select quer(y|ies)`),
		notText: having(`natural[ -]language|search\w*|question|keywords?|xpath|json ?path|graphql|promql|jql`),
	},
	{language: sql, name: exactly(`where`), text: blank},
}

var regexNames = []sign{
	{language: regex, name: endingIn(`regexp?|regexp? (pattern|filter|query)|regular expression`)},
	{language: regex, name: endingIn(`pattern|query|filter|search|match|expression|grep`), text: having(regexWords), notText: notRegex},
	{
		language: regex, notName: plainNames, notText: notRegex,
		text: having(`(` + regexWords + `)( patterns?)? (is |are )?(supported|allowed|accepted)|(supports|accepts|can be) ([\w-]+ ){0,3}(` + regexWords + `)`),
	},
	// A glob walks the file system as a path does.
	{language: filePath, name: endingIn(`glob|glob pattern|(file|path|filename) pattern`)},
	{language: filePath, name: endingIn(`pattern|include|exclude|query`), text: having(`globs?`)},
	{language: regex, name: exactly(`((search|match|grep) )?pattern`), tool: having(regexWords + `|grep|ripgrep`), notText: notRegex},
	{language: regex, name: exactly(`((search|match|grep) )?pattern`), tool: having(`search\w*|match\w*`), text: blank},
}

var urlNames = []sign{
	{language: url, name: endingIn(`(base|web|image|file|api|site|page|video|repo|callback|webhook)?(url|uri)|href|homepage|web address`)},
	{
		language: url, name: endingIn(`link|website|site|endpoint|webpage|webhook|proxy|callback|origin|server|domain|address`),
		text: regexp.MustCompile(`\burls?\b|https?://`), notText: having(`ids?|without`),
	},
	{language: url, name: exactly(`link|website|webhook|(api )?endpoint`), text: blank},
	{language: url, name: endingIn(`link|website|endpoint`), lead: endingIn(`link|website|(api|http|rest) endpoint`), notText: having(`ids?|name`)},
	{
		language: host, name: exactly(`((remote|target|server|proxy|ssh|db|database|smtp) )?host( ?name)?|(server|proxy|remote) address`),
		notText: having(`filter\w*|person|meeting|event|podcast|show|user|e?mail`),
	},
}

var shellNames = []sign{
	{language: shell, name: endingIn(`(shell|bash|terminal) (command|cmd|script)`)},
	{language: shell, name: exactly(`command|cmd`), tool: having(`shell|bash|terminal|ssh|subprocess`)},
	{
		language: shell, name: endingIn(`command|cmd|cmdline|commandline|(command|cmd) line|shell|bash|powershell|argv|exec|executable|entrypoint`),
		notName: endingIn(`(voice|sub|slash) command`), notText: notShell,
	},
	{
		language: shell, name: endingIn(`script`),
		notText: having(`video|speech|spoken|narrat\w+|voice\w*|movie|podcast|writing system|arabic|latin|bitcoin|path|name of|id`),
	},
	{language: commandArguments, name: endingIn(`(command|cmd|cli|shell|launch|program|process|extra|additional) (arg|argument|flag)`)},
	{language: commandArguments, name: endingIn(`flag|arg|(extra|additional|custom|raw) option`), tool: runsProgram, notName: endingIn(`feature flag`)},
	{
		language: commandArguments, name: endingIn(`arg|argument|flag|option`),
		text: having(`command[ -]line|cli|shell|(to|for) the (command|script|program|process|executable)|(command|launch) arg\w*`),
	},
	{
		language: shell, name: endingIn(`code|expression|function|snippet|program`),
		text: regexp.MustCompile(`\b(code|javascript|python|js)\b[\w ]{0,24} to (be )?(execute|run|eval)`),
	},
	{
		language: shell, name: exactly(`((python|js|javascript|source) )?code`),
		tool: having(`(exec(ute)?s?|runs?|eval(uate)?s?) (\w+ ){0,3}(code|python|javascript|script)`),
	},
}

var pathNames = []sign{
	{language: filePath, name: endingIn(`\w*(file|` + folders + `) ?path|(file|dir|directory) ?name|cwd|(work|out|sub|root|base)dir|(in|out|log)file`)},
	{language: filePath, name: endingIn(`(private|public|ssh|ssl|tls|signing) key path`)},
	{language: filePath, name: endingIn(`path|pathname`), notName: otherPathNames, notText: otherPaths},
	{language: filePath, name: endingIn(`path`), notName: otherPathNames, lead: endingIn(`path`), text: pathOfFile},
	{language: filePath, name: endingIn(`file|` + folders), text: having(`paths?`), notText: having(`base ?64`)},
	{language: filePath, name: endingIn(`file|` + folders), notName: endingIn(`(sort|order) dir|active directory`), notText: notFiles, notFormat: exactly(`binary|byte`)},
	{
		language: filePath, name: exactly(`source|src|destination|dest|dst`), text: blank,
		tool: regexp.MustCompile(`\b(moves?|copy|copies|renames?) (\w+ ){0,2}(file|` + folders + `)`),
	},
}

var descriptionSigns = []sign{
	{
		language: sql, notName: plainNames,
		lead: endingIn(`(` + sqlWords + `)( \w+)? (query|querie|statement|command|clause|script|expression)|^(raw )?sql`),
	},
	{language: sql, notName: plainNames, text: regexp.MustCompile(`^(an? |the |optional )*(sql([ -](like|style))? )?(where|order by|group by|having) clause`)},
	{language: regex, notName: plainNames, lead: endingIn(`(` + regexWords + `)( pattern| filter| string)?`)},
	{language: shell, notName: plainNames, lead: endingIn(`(shell|bash|sh|terminal|cli|powershell|system|os) (command|script)|command[ -]line`)},
	{
		language: shell, notName: plainNames, lead: endingIn(`command|script|code`),
		text: regexp.MustCompile(`^[\w ]+ to (be )?(execute|run)`), notText: notShell,
	},
	{
		language: url, notName: plainNames, lead: endingIn(`url|uri|(url|http|https) (endpoint|address|link)|web address`),
		notText: regexp.MustCompile(filtering),
	},
	{language: url, notName: plainNames, text: having(`must be an? (\w+ ){0,2}url`)},
	{language: host, notName: plainNames, lead: endingIn(`host ?name`), text: having(`server|connect`), notText: regexp.MustCompile(filtering)},
	{
		language: filePath, notName: plainNames, notText: otherPaths,
		lead: endingIn(`(file|filesystem|file system|` + folders + `|absolute|relative|local) path|filepath|glob pattern|` +
			`(working|output|root|target|destination) directory`),
	},
	{language: filePath, notName: plainNames, notText: otherPaths, lead: endingIn(`path`), text: pathOfFile},
	{language: filePath, name: endingIn(`name|output`), text: regexp.MustCompile(`^(the )?name (of|for) the (output |new )?(file|directory)( to\b|\.|$)`)},
}

// guesses are for what is often pasted into a command or a query, and is no language in itself.
var guesses = []sign{
	{language: operand, name: endingIn(`(branch|ref|refspec|rev|revision|commit ?ish|tree ?ish)( name)?|start point`), text: having(`git|branch|commit|tag`), notTool: hostedService},
	{
		language: operand, tool: runsProgram, notTool: hostedService,
		name: endingIn(`(branch|ref|refspec|rev|revision|commit|tag|remote|target|image|service|unit|pod|release|chart|repo|repository)( name)?`),
	},
	{language: operand, name: endingIn(`(package|module|dependenc(y|ie))( name)?`), tool: having(`(un)?installs?|(npm|yarn|pip|cargo|go|apt|brew) (add|get|audit|update|view)`)},
	{
		language: sqlWord, name: endingIn(`(table|column|schema|view|index)( name)?|(order|sort|group) by`),
		tool: having(sqlWords + `|mariadb|oracle|redshift|database tables?|tables? (of|in|from) (the|a) database`),
	},
}

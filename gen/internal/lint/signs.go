package lint

import "regexp"

// ending matches a phrase whose last word, which is its noun in English, is one of these or their plural.
func ending(nouns string) *regexp.Regexp { return regexp.MustCompile(`\b(` + nouns + `)(e?s)?$`) }

// having matches text that has one of these phrases.
func having(phrases string) *regexp.Regexp { return regexp.MustCompile(`\b(` + phrases + `)\b`) }

const (
	sqlWords   = `sql|[tm]sql|mysql|postgres|postgresql|sqlite|duckdb|clickhouse|bigquery|snowflake|soql|cypher`
	regexWords = `regexp?s?|regexes|regular expressions?`
	folders    = `dir|directory|directorie|folder`
)

var (
	blank = regexp.MustCompile(`^$`)
	// plainNames say what an argument is so clearly that its description cannot make it a language.
	plainNames = ending(`id|key|type|kind|title|description|summary|message|comment|label|prompt|reason|explanation|` +
		`language|format|mode|token|password|slug|version|encoding|flag|option|hash`)
	// otherPaths lead through something that is not a file system.
	otherPathNames = regexp.MustCompile(`\b(json|x|key|field|property|attribute|object|node|element|http|api|url|uri|request|route|` +
		`endpoint|category|menu|derivation|svg|learning|career|flight|namespace|check|cookie) paths?$`)
	otherPaths = regexp.MustCompile(`\b(json ?path|json pointer|xpath|dot[ -](notation|separated)|dotted|field path|` +
		`(api|url|request|endpoint|route|http) paths?|api endpoint|derivation|svg path)\b`)
	// notFiles describe a file or a folder that is given by something other than its path.
	notFiles = regexp.MustCompile(`base ?64|\b(contents?|binary|bytes|ids?|uids?|identifiers?|e?mail\w*|inbox|urls?)\b`)
	notShell = having(`voice|spoken|natural language|slash command|device|appliance|redis|editor command|name of the command|command name`)
	filters  = regexp.MustCompile(`^\W*(optional\W*)?filter`)
)

// signs are tried in order: those of the name, and then those of the description.
var signs = []sign{
	{language: sql, name: ending(`sql|sql (query|querie|statement|command|script|code|filter|expression)|cypher|cypher query|soql|ddl|(where|order by|having) clause`)},
	{language: sql, name: ending(`query|querie|statement|stmt|where|filter|condition|command|script`), text: having(sqlWords + `|where clause|select (query|statement)`), unless: having(`natural language|not sql`)},
	{language: sql, name: regexp.MustCompile(`^((raw |db )?quer(y|ies)|statements?|stmt)$`), tool: having(sqlWords + `|select quer(y|ies)`), unless: having(`natural language|search\w*|question|keywords?`)},
	{language: sql, name: regexp.MustCompile(`^where$`), text: blank},

	{language: regex, name: ending(`regexp?|regexp? (pattern|filter|query)|regular expression`)},
	{language: regex, name: ending(`pattern|query|filter|search|match|expression|grep`), text: having(regexWords), unless: having(`(not|no) (an? )?(` + regexWords + `)`)},
	{language: filePath, name: ending(`glob|glob pattern|(file|path|filename) pattern`)},
	{language: filePath, name: ending(`pattern|include|exclude|query`), text: having(`globs?`)},
	{language: regex, name: regexp.MustCompile(`^((search|match|grep) )?patterns?$`), text: blank, tool: having(regexWords + `|grep|search\w*|match\w*`)},

	{language: url, name: ending(`\w*url|uri|href|webhook|homepage|(web|server|proxy|remote) address`)},
	{language: url, name: ending(`link|website|site|endpoint|webpage|proxy|callback|origin|server|domain|address`), text: regexp.MustCompile(`\burls?\b|https?://`), unless: having(`ids?|without`)},
	{language: url, name: regexp.MustCompile(`^(link|website|(api )?endpoint)s?$`), text: blank},
	{language: url, name: regexp.MustCompile(`^((remote|target|server|proxy|ssh|db|database|smtp) )?host( ?name)?s?$`), unless: regexp.MustCompile(`filter|\b(person|meeting|event|podcast|show|user|e?mail)\b`)},

	{language: shell, name: ending(`command|cmd|cmdline|(command|cmd) line|shell|bash|powershell|argv|exec|entrypoint`), unless: notShell, unlessName: ending(`voice command|sub command`)},
	{language: shell, name: ending(`script`), unless: having(`video|speech|spoken|narrat\w+|voice\w*|movie|podcast|writing system|arabic|latin|bitcoin|path|name of|id`)},
	{language: shell, name: ending(`arg|argument|flag|option`), text: having(`command[ -]line|cli|shell|(to|for) the (command|script|program|process|executable)|(command|launch) arg\w*`)},
	{language: shell, name: ending(`code|expression|function|snippet|program`), text: regexp.MustCompile(`\b(code|javascript|python|js)\b[\w ]{0,24} to (be )?(execute|run|eval)`)},
	{language: shell, name: regexp.MustCompile(`^((python|js|javascript|source) )?code$`), tool: regexp.MustCompile(`\b(exec(ute)?s?|runs?|eval(uate)?s?) (\w+ ){0,3}(code|python|javascript|script)\b`)},

	{language: filePath, name: ending(`path|\w*(file|dir)path|pathname|filename|file name|dirname|(dir|directory) name|cwd|(work|out|sub|root|base)dir`), unless: otherPaths, unlessName: otherPathNames},
	{language: filePath, name: ending(`file|` + folders), text: having(`paths?`), unless: regexp.MustCompile(`base ?64`)},
	{language: filePath, name: ending(`file|` + folders), unless: regexp.MustCompile(notFiles.String() + `|\b(asc|desc|direction)`), unlessName: ending(`(sort|order) dir|active directory`)},

	{language: sql, lead: regexp.MustCompile(`\b(` + sqlWords + `)( \w+)? (query|queries|statements?|commands?|clause|script|expression)$|^(raw )?sql$|\bwhere clause$`), unlessName: plainNames},
	{language: regex, lead: regexp.MustCompile(`\b(` + regexWords + `)( (patterns?|filter|string))?$`), unlessName: plainNames},
	{language: shell, lead: ending(`(shell|bash|sh|terminal|cli|powershell|system|os) (command|script)|command[ -]line`), unlessName: plainNames},
	{language: shell, lead: ending(`command|script|code`), text: regexp.MustCompile(`^[\w ]+ to (be )?(execute|run)`), unless: notShell, unlessName: plainNames},
	{language: url, lead: ending(`url|uri|(url|http|https) (endpoint|address|link)|web address`), unlessName: plainNames, unless: filters},
	{language: filePath, lead: ending(`(file|filesystem|file system|` + folders + `|absolute|relative|local) path|filepath|glob pattern|(working|output|root|target|destination) directory`), unless: otherPaths, unlessName: plainNames},
	{language: filePath, lead: ending(`path`), text: having(`path (to|of) (\w+ ){0,4}(files?|directory|folder)`), unless: otherPaths, unlessName: plainNames},
}

package schema

import (
	"maps"
	"slices"
)

// A subschemaLayout says whether the value of a keyword holds subschemas, and how.
type subschemaLayout uint8

const (
	holdsNone  subschemaLayout = iota
	holdsOne                   // it is a schema; items may be a list instead
	holdsList                  // its items are schemas
	holdsMap                   // its members are schemas
	holdsValue                 // it is data, in which no key means anything
)

// A keyword is what the drafts say of one key of a schema.
type keyword struct {
	vocabulary   vocabulary
	holds        subschemaLayout
	since, until draft // zero for no bound
}

var keywords = map[string]keyword{
	"$schema":          {},
	"$vocabulary":      {},
	"$comment":         {},
	"id":               {until: draft4},
	"$id":              {since: draft6},
	"$anchor":          {since: draft2019},
	"$recursiveAnchor": {since: draft2019, until: draft2019},
	"$dynamicAnchor":   {since: draft2020},
	"$defs":            {holds: holdsMap, since: draft2019},
	"definitions":      {holds: holdsMap},

	"$ref":          {vocabulary: references},
	"$recursiveRef": {vocabulary: references, since: draft2019, until: draft2019},
	"$dynamicRef":   {vocabulary: references, since: draft2020},

	"allOf":                {vocabulary: applicator, holds: holdsList},
	"anyOf":                {vocabulary: applicator, holds: holdsList},
	"oneOf":                {vocabulary: applicator, holds: holdsList},
	"not":                  {vocabulary: applicator, holds: holdsOne},
	"if":                   {vocabulary: applicator, holds: holdsOne, since: draft7},
	"then":                 {vocabulary: applicator, holds: holdsOne, since: draft7},
	"else":                 {vocabulary: applicator, holds: holdsOne, since: draft7},
	"properties":           {vocabulary: applicator, holds: holdsMap},
	"patternProperties":    {vocabulary: applicator, holds: holdsMap},
	"additionalProperties": {vocabulary: applicator, holds: holdsOne},
	"propertyNames":        {vocabulary: applicator, holds: holdsOne, since: draft6},
	"dependencies":         {vocabulary: applicator, holds: holdsMap, until: draft7},
	"dependentSchemas":     {vocabulary: applicator, holds: holdsMap, since: draft2019},
	"prefixItems":          {vocabulary: applicator, holds: holdsList, since: draft2020},
	"items":                {vocabulary: applicator, holds: holdsOne},
	"additionalItems":      {vocabulary: applicator, holds: holdsOne, until: draft2019},
	"contains":             {vocabulary: applicator, holds: holdsOne, since: draft6},

	"unevaluatedProperties": {vocabulary: unevaluated, holds: holdsOne, since: draft2019},
	"unevaluatedItems":      {vocabulary: unevaluated, holds: holdsOne, since: draft2019},

	"type":              {vocabulary: validation},
	"enum":              {vocabulary: validation, holds: holdsValue},
	"const":             {vocabulary: validation, holds: holdsValue, since: draft6},
	"minimum":           {vocabulary: validation},
	"maximum":           {vocabulary: validation},
	"exclusiveMinimum":  {vocabulary: validation},
	"exclusiveMaximum":  {vocabulary: validation},
	"multipleOf":        {vocabulary: validation},
	"minLength":         {vocabulary: validation},
	"maxLength":         {vocabulary: validation},
	"pattern":           {vocabulary: validation},
	"minItems":          {vocabulary: validation},
	"maxItems":          {vocabulary: validation},
	"uniqueItems":       {vocabulary: validation},
	"minContains":       {vocabulary: validation, since: draft2019},
	"maxContains":       {vocabulary: validation, since: draft2019},
	"minProperties":     {vocabulary: validation},
	"maxProperties":     {vocabulary: validation},
	"required":          {vocabulary: validation},
	"dependentRequired": {vocabulary: validation, since: draft2019},
	"format":            {vocabulary: formatAssertion},

	"title":            {},
	"description":      {},
	"default":          {holds: holdsValue},
	"examples":         {holds: holdsValue},
	"deprecated":       {},
	"readOnly":         {},
	"writeOnly":        {},
	"contentEncoding":  {},
	"contentMediaType": {},
	"contentSchema":    {},

	// OpenAPI and Gemini have these.
	"nullable":         {},
	"example":          {holds: holdsValue},
	"discriminator":    {},
	"propertyOrdering": {},
}

var keywordNames = slices.Sorted(maps.Keys(keywords))

// asserts reports whether the keyword can make a value invalid.
func (k keyword) asserts() bool { return k.vocabulary != 0 }

func (k keyword) in(d draft) bool { return k.since <= d && (k.until == 0 || d <= k.until) }

// retired holds what to write instead of the assertions that ended with draft 3.
var retired = map[string]string{"divisibleBy": "multipleOf", "extends": "allOf", "disallow": "not"}

// foreignKeywords holds what to write instead of the options of validation libraries. Pydantic lets its own through
// when they constrain a union or follow a validator.
var foreignKeywords = map[string]string{
	"ge": "minimum", "gt": "exclusiveMinimum", "le": "maximum", "lt": "exclusiveMaximum",
	"min": "minimum, minLength or minItems", "max": "maximum, maxLength or maxItems",
	"max_digits": "maximum", "decimal_places": "multipleOf", "regex": "pattern", "choices": "enum",
}

// IsKeyword reports whether some draft gives key a meaning.
func IsKeyword(key string) bool {
	_, known := keywords[key]
	return known
}

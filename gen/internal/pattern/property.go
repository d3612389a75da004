package pattern

import (
	"cmp"
	"fmt"
	"strings"
	"unicode"
)

// propertySet returns the characters of \p{name}.
func propertySet(name string) (charSet, error) {
	var table *unicode.RangeTable
	switch key, value, hasValue := strings.Cut(name, "="); {
	case !hasValue && category(name) != nil:
		table = category(name)
	case !hasValue && script(name) != nil:
		return nil, fmt.Errorf(`\p{%s} is not ECMA-262; write \p{Script=%[1]s}`, name)
	case !hasValue:
		if set := binaryProperty(cmp.Or(propertyAliases[name], name)); set != nil {
			return set, nil
		}
	case key == "General_Category" || key == "gc":
		table = category(value)
	case key == "Script" || key == "sc":
		table = script(value)
	}
	if table == nil {
		return nil, fmt.Errorf(`the Unicode property \p{%s} is not supported; use a category such as \p{Lu}, a script such as \p{Script=Greek}, or ranges`, name)
	}
	return fromTable(table), nil
}

func category(name string) *unicode.RangeTable {
	return unicode.Categories[cmp.Or(unicode.CategoryAliases[name], name)]
}

func script(name string) *unicode.RangeTable {
	return unicode.Scripts[cmp.Or(scriptAliases[name], name)]
}

// binaryProperty returns nil for an unknown name. Derived properties follow UAX #44.
func binaryProperty(name string) charSet {
	switch name {
	case "Any":
		return anyChar
	case "ASCII":
		return ascii
	case "Assigned":
		return fromTable(unicode.Cn).negate()
	case "Lowercase":
		return fromTables(unicode.Ll, unicode.Other_Lowercase)
	case "Uppercase":
		return fromTables(unicode.Lu, unicode.Other_Uppercase)
	case "Cased":
		return fromTables(unicode.LC, unicode.Other_Lowercase, unicode.Other_Uppercase)
	case "Alphabetic":
		return fromTables(unicode.L, unicode.Nl, unicode.Other_Alphabetic, unicode.Other_Lowercase, unicode.Other_Uppercase)
	case "Math":
		return fromTables(unicode.Sm, unicode.Other_Math)
	case "Grapheme_Extend":
		return fromTables(unicode.Me, unicode.Mn, unicode.Other_Grapheme_Extend)
	case "ID_Start":
		return identifierChars(unicode.L, unicode.Nl, unicode.Other_ID_Start)
	case "ID_Continue":
		return binaryProperty("ID_Start").union(identifierChars(unicode.Mn, unicode.Mc, unicode.Nd, unicode.Pc, unicode.Other_ID_Continue))
	case "Hyphen", "Prepended_Concatenation_Mark": // Go has these, and ECMA-262 does not
		return nil
	}
	if table := unicode.Properties[name]; table != nil && !strings.HasPrefix(name, "Other_") {
		return fromTable(table)
	}
	return emojiProperties[name]
}

func identifierChars(tables ...*unicode.RangeTable) charSet {
	return fromTables(tables...).minus(fromTables(unicode.Pattern_Syntax, unicode.Pattern_White_Space))
}

func fromTables(tables ...*unicode.RangeTable) charSet {
	var set charSet
	for _, table := range tables {
		set = set.union(fromTable(table))
	}
	return set
}

var propertyAliases = map[string]string{
	"AHex": "ASCII_Hex_Digit", "Alpha": "Alphabetic", "Bidi_C": "Bidi_Control", "Dep": "Deprecated",
	"Dia": "Diacritic", "EComp": "Emoji_Component", "EMod": "Emoji_Modifier", "EPres": "Emoji_Presentation",
	"Ext": "Extender", "ExtPict": "Extended_Pictographic", "Gr_Ext": "Grapheme_Extend", "Hex": "Hex_Digit",
	"IDC": "ID_Continue", "IDS": "ID_Start", "IDSB": "IDS_Binary_Operator", "IDST": "IDS_Trinary_Operator",
	"Ideo": "Ideographic", "Join_C": "Join_Control", "LOE": "Logical_Order_Exception", "Lower": "Lowercase",
	"NChar": "Noncharacter_Code_Point", "Pat_Syn": "Pattern_Syntax", "Pat_WS": "Pattern_White_Space",
	"QMark": "Quotation_Mark", "RI": "Regional_Indicator", "SD": "Soft_Dotted", "Term": "Terminal_Punctuation",
	"UIdeo": "Unified_Ideograph", "Upper": "Uppercase", "VS": "Variation_Selector", "WSpace": "White_Space",
	"space": "White_Space",
}

// scriptAliases has the ISO 15924 codes of the scripts in wide use.
var scriptAliases = map[string]string{
	"Arab": "Arabic", "Armn": "Armenian", "Beng": "Bengali", "Bopo": "Bopomofo", "Cyrl": "Cyrillic",
	"Deva": "Devanagari", "Ethi": "Ethiopic", "Geor": "Georgian", "Grek": "Greek", "Gujr": "Gujarati",
	"Guru": "Gurmukhi", "Hang": "Hangul", "Hani": "Han", "Hebr": "Hebrew", "Hira": "Hiragana",
	"Kana": "Katakana", "Khmr": "Khmer", "Knda": "Kannada", "Laoo": "Lao", "Latn": "Latin",
	"Mlym": "Malayalam", "Mong": "Mongolian", "Mymr": "Myanmar", "Orya": "Oriya", "Sinh": "Sinhala",
	"Taml": "Tamil", "Telu": "Telugu", "Thaa": "Thaana", "Tibt": "Tibetan", "Zinh": "Inherited", "Zyyy": "Common",
}

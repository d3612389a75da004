package provider

import (
	"cmp"

	"github.com/airgen/airgen/gen/internal/jsonval"
	"github.com/airgen/airgen/gen/internal/schema"
)

// An entry is what goes into one envelope.
type entry struct {
	Form
	tool   *schema.Tool
	strict *jsonval.Value // nil outside strict mode
}

// flat returns the keys that all envelopes share, with the schemas under the given keys.
func (e entry) flat(inputKey, outputKey string) keywords {
	var k keywords
	k.add("name", text(e.tool.Name))
	k.add("description", text(e.tool.Description))
	k.add(inputKey, e.Schema)
	if outputKey != "" {
		k.add(outputKey, e.Output)
	}
	k.add("strict", e.strict)
	if e.Extras != nil {
		k = append(k, e.Extras.Members...)
	}
	return k
}

func chatEnvelope(e entry) keywords {
	return keywords{{Key: "type", Value: text("function")}, {Key: "function", Value: e.flat("parameters", "").object()}}
}

func responsesEnvelope(e entry) keywords {
	e.strict = cmp.Or(e.strict, jsonval.NewBool(false)) // without the key, Responses tries strict mode
	return append(keywords{{Key: "type", Value: text("function")}}, e.flat("parameters", "output_schema")...)
}

func anthropicEnvelope(e entry) keywords { return e.flat("input_schema", "") }

func geminiEnvelope(e entry) keywords { return e.flat("parametersJsonSchema", "responseJsonSchema") }

func bedrockEnvelope(e entry) keywords {
	e.Schema = single("json", e.Schema)
	return keywords{{Key: "toolSpec", Value: e.flat("inputSchema", "").object()}}
}

func mcpEnvelope(e entry) keywords {
	k := e.flat("inputSchema", "outputSchema")
	k.add("title", text(e.tool.Title))
	return k
}

func jsonSchemaFormat(members ...jsonval.Member) keywords {
	return append(keywords{{Key: "type", Value: text("json_schema")}}, members...)
}

// chatFormat is a request's response_format.
func chatFormat(e entry) keywords {
	return jsonSchemaFormat(jsonval.Member{Key: "json_schema", Value: e.flat("schema", "").object()})
}

// responsesFormat is a request's text.format.
func responsesFormat(e entry) keywords {
	e.strict = cmp.Or(e.strict, jsonval.NewBool(false))
	return jsonSchemaFormat(e.flat("schema", "")...)
}

// anthropicFormat is a request's output_config.format.
func anthropicFormat(e entry) keywords {
	return jsonSchemaFormat(jsonval.Member{Key: "schema", Value: e.Schema})
}

// geminiFormat is a part of a request's generationConfig.
func geminiFormat(e entry) keywords {
	return keywords{{Key: "responseMimeType", Value: text("application/json")}, {Key: "responseJsonSchema", Value: e.Schema}}
}

// bedrockFormat is a request's outputConfig.textFormat, which holds the schema as text.
func bedrockFormat(e entry) keywords {
	e.Schema = text(e.Schema.String())
	return jsonSchemaFormat(jsonval.Member{Key: "structure", Value: single("jsonSchema", e.flat("schema", "").object())})
}

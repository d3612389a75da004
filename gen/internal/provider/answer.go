package provider

import (
	"github.com/airgen/airgen/gen/internal/diag"
	"github.com/airgen/airgen/gen/internal/jsonval"
	"github.com/airgen/airgen/gen/internal/schema"
)

// An AnswerForm is the schema that a target takes for an answer.
type AnswerForm struct {
	Schema   *jsonval.Value
	IsStrict bool
	Cost     Cost // towards the limits of a request, if the target has any

	obstacle *diag.Diagnostic // to the target's strict mode, if it has one
}

// Answer returns the form of an answer, strict where it can be, and reports what the target refuses in it.
func (t *Target) Answer(answer *schema.Tool, diags *diag.List) AnswerForm {
	if t.namesAnswers && !t.names.pattern.MatchString(answer.Name) {
		diags.Errorf(answer.Pos, "%s refuses the answer's name %q; use %s", t.name, answer.Name, t.names.words)
	}
	if answer.Input.Admitted()&schema.Object == 0 {
		diags.Errorf(answer.Input.Pos, `%s is asked for an answer only as an object; put this schema under "properties"`, t.name)
	}
	if t.refusesRequiredLoops {
		t.checkLoops(answer.Input, diags)
	}
	form := AnswerForm{Schema: t.arguments(answer)}
	if t.strict != nil {
		strict, size, obstacle := strictForm(answer, t.strict)
		if form.obstacle = obstacle; obstacle == nil {
			form.Schema, form.IsStrict = strict, true
		}
		if form.IsStrict && t.strict.perRequest != nil {
			form.Cost = Cost{Optional: size.optional, Unions: size.unions}
		}
	}
	if !t.namesAnswers && answer.Description != "" && form.Schema.Get("description") == nil { // the envelope has no place for it
		form.Schema = form.Schema.With("description", text(answer.Description))
	}
	return form
}

// ExportAnswers returns an array with the format of each answer, of which a request takes one.
func (t *Target) ExportAnswers(answers []*schema.Tool, diags *diag.List) *jsonval.Value {
	array := jsonval.NewArray()
	for _, answer := range answers {
		if t.format == nil {
			diags.Errorf(answer.Pos, "%q is an answer, and %s has no structured output; export it for a model's provider", answer.Name, t.name)
			continue
		}
		form := t.Answer(answer, diags)
		e := entry{tool: answer, Form: Form{Schema: form.Schema}}
		switch onlyStrict := t.strict != nil && t.strict.holdsEveryAnswer; {
		case onlyStrict && form.obstacle != nil:
			diags.Errorf(form.obstacle.Pos, "%s takes a format only in strict mode, which %q cannot have: %s", t.name, answer.Name, form.obstacle.Message)
		case onlyStrict || t.strict == nil:
		case !t.wantsStrict:
			e.Schema = t.arguments(answer)
		case form.obstacle != nil:
			diags.Warnf(form.obstacle.Pos, "%q goes out without strict mode: %s", answer.Name, form.obstacle.Message)
		default:
			e.strict = jsonval.NewBool(true)
		}
		array.Items = append(array.Items, jsonval.NewObject(t.format(e)...))
	}
	return array
}
